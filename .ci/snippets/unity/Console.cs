// The Console and Play Mode's events, as console.cs and the streamer's log part use them.
using System.Collections.Generic;

namespace UnityEditor.Compilation
{
    public partial class CompilationPipeline
    {
        public static event System.Action<object> compilationStarted;
        public static void FakeStart() => compilationStarted?.Invoke(null);
    }
}

namespace UnityEditor
{
    public partial class EditorApplication
    {
        public static bool isPlayingOrWillChangePlaymode => FakeConsole.WillPlay || isPlaying;
        public static void FakeReload() => playModeStateChanged = null;
        public static void FakeChange(PlayModeStateChange change) => Announce(change);
    }
    public partial class SessionState
    {
        static Dictionary<string, object> values = new Dictionary<string, object>();
        public static void SetBool(string key, bool value) => values[key] = value;
        public static void SetString(string key, string value) => values[key] = value;
        public static bool GetBool(string key, bool defaultValue) => values.ContainsKey(key) ? (bool)values[key] : defaultValue;
        public static string GetString(string key, string defaultValue) => values.ContainsKey(key) ? (string)values[key] : defaultValue;
    }
    internal class LogEntry { public string message; }
    internal sealed class LogEntries
    {
        public static int consoleFlags => FakeConsole.Flags;
        public static string GetFilteringText() => FakeConsole.Search;
        public static int GetCount() => FakeEditor.OnMain(FakeEditor.Count("lines logged") + FakeEditor.Count("other rows shown"));
        // Only their sum is right.
        public static void GetCountsByType(ref int errorCount, ref int warningCount, ref int logCount)
        {
            errorCount = FakeEditor.OnMain(FakeEditor.Count("other rows"));
            warningCount = 0;
            logCount = FakeEditor.Count("lines logged");
        }
        public static int StartGettingEntries() { FakeConsole.Locked = true; return FakeConsole.Rows.Count; }
        public static void EndGettingEntries() => FakeConsole.Locked = false;
        public static int GetEntryCount(int row) => FakeConsole.Rows[row].Value;
        public static bool GetEntryInternal(int row, LogEntry outputEntry)
        {
            outputEntry.message = FakeConsole.Rows[row].Key;
            return FakeConsole.Locked;
        }
    }

    // Not Unity's: what ConsoleHost.cs sets up.
    public static class FakeConsole
    {
        public static int Flags;
        public static string Search = "";
        public static bool Locked, WillPlay;
        public static List<KeyValuePair<string, int>> Rows = new List<KeyValuePair<string, int>>();
    }
}
