// The Editor's windows, as tabs in docks.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public partial class SystemInfo { public static bool graphicsUVStartsAtTop = true; }
}

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }
    public partial class EditorApplication
    {
        public static bool isPlaying;
        public static event Action<PlayModeStateChange> playModeStateChanged;
        internal static void Announce(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);
    }
    public partial class EditorWindow : UnityEngine.Object
    {
        internal int dock;
        public bool hasFocus => FakeDocks.Selected[dock] == this;
        public void ShowTab() => FakeDocks.Selected[dock] = this;
    }
    internal class PlayModeView : EditorWindow
    {
        internal static PlayModeView main;
        internal static PlayModeView GetMainPlayModeView() => main;
    }

    // Not Unity's: the layout, which Tabs.cs fills.
    public static class FakeDocks
    {
        public static Dictionary<int, EditorWindow> Selected = new Dictionary<int, EditorWindow>();

        public static EditorWindow Open(string title, int dock, bool isGame = false)
        {
            var window = isGame ? PlayModeView.main = new PlayModeView() : new EditorWindow();
            window.name = title;
            window.dock = dock;
            UnityEngine.Fake.Others.Add(window);
            return Selected[dock] = window;
        }

        public static void LeavePlayMode()
        {
            EditorApplication.Announce(PlayModeStateChange.ExitingPlayMode);
            EditorApplication.Announce(PlayModeStateChange.EnteredEditMode);
        }
    }
}
