// The Editor's life: its ticks, its reloads, the game's clock and the log.
using System;

namespace UnityEngine
{
    public enum LogType { Error, Assert, Warning, Log, Exception }
    public partial class UnityException : Exception { public UnityException(string message) : base(message) { } }

    public partial class Application
    {
        public delegate void LogCallback(string condition, string stackTrace, LogType type);
        public static event LogCallback logMessageReceivedThreaded;
        public static string dataPath => FakeEditor.OnMain(FakeEditor.Setting("project") + "/Assets");
        public static bool isBatchMode => FakeEditor.OnMain(false);
        public static bool isPlaying => FakeEditor.OnMain(UnityEditor.EditorApplication.isPlaying);
        public static bool isFocused => FakeEditor.OnMain(FakeEditor.Is("focused"));
        public static bool runInBackground
        {
            get => FakeEditor.OnMain(FakeEditor.Is("run_in_background") != FakeEditor.Kept.ContainsKey("background changed"));
            set
            {
                if (FakeEditor.OnMain(value) == FakeEditor.Is("run_in_background")) FakeEditor.Kept.Remove("background changed");
                else FakeEditor.Kept["background changed"] = "";
            }
        }

        public static Delegate FakeLogHandlers => logMessageReceivedThreaded;
    }

    public partial class Debug
    {
        public static void Log(object message) => FakeEditor.Log(LogType.Log, message);
        public static void LogWarning(object message) => FakeEditor.Log(LogType.Warning, message);
        public static void LogError(object message) => FakeEditor.Log(LogType.Error, message);
    }

    public partial class Time
    {
        public static int frameCount => FakeEditor.OnMain(FakeEditor.FrameCount);
        public static float time => unscaledTime;
        public static float unscaledTime => frameCount * unscaledDeltaTime;
        public static float unscaledDeltaTime => FakeEditor.OnMain(1 / 60f);
        public static float realtimeSinceStartup => (float)UnityEditor.EditorApplication.timeSinceStartup;
    }

    public partial class Screen
    {
        public static int width => FakeEditor.OnMain(int.Parse(FakeEditor.Setting("screen_size").Split(',')[0]));
        public static int height => FakeEditor.OnMain(int.Parse(FakeEditor.Setting("screen_size").Split(',')[1]));
    }
}

namespace UnityEditor
{
    public partial class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();
        public static event AssemblyReloadCallback beforeAssemblyReload;

        public static Delegate FakeHandlers => beforeAssemblyReload;
    }

    public partial class EditorApplication
    {
        public delegate void CallbackFunction();
        public static CallbackFunction update;
        public static event Action quitting;
        public static bool isPaused => FakeEditor.OnMain(FakeEditor.Is("paused"));
        public static bool isCompiling => FakeEditor.OnMain(FakeEditor.Is("compiling"));
        public static double timeSinceStartup => FakeEditor.OnMain(FakeEditor.Seconds);
        public static void QueuePlayerLoopUpdate() => FakeEditor.MainThreadOnly();
        internal static void SignalTick() { if (!FakeEditor.IsMainThread) FakeEditor.Wake(); }

        public static Delegate FakeQuitHandlers => quitting;
        public static Delegate FakePlayModeHandlers => playModeStateChanged;
    }
}
