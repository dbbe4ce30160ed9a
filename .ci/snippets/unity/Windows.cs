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
        public bool hasFocus => FakeEditor.OnMain(FakeDocks.Selected[dock] == this);
        public void ShowTab() => FakeDocks.Selected[dock] = this;
        public void Repaint() => FakeDocks.WantsRepaint = FakeEditor.OnMain(true);
    }
    internal class PlayModeView : EditorWindow
    {
        internal static PlayModeView main;
        UnityEngine.RenderTexture m_TargetTexture;
        internal static PlayModeView GetMainPlayModeView() => FakeEditor.OnMain(main);
        internal ref UnityEngine.RenderTexture Texture => ref m_TargetTexture;
    }
    internal class GameView : PlayModeView { }

    // Not Unity's: the layout, which a test fills.
    public static class FakeDocks
    {
        public static Dictionary<int, EditorWindow> Selected = new Dictionary<int, EditorWindow>();
        public static bool WantsRepaint;
        public static ref UnityEngine.RenderTexture GameTexture => ref PlayModeView.main.Texture;

        public static void CloseGame() => PlayModeView.main = null;

        public static EditorWindow Open(string title, int dock, bool isGame = false)
        {
            var window = isGame ? PlayModeView.main = new GameView() : new EditorWindow();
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
