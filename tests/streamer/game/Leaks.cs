// What a stopped streamer must not hold. Threads and sockets are counted by the system.
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using UnityEditor;
using UnityEngine;

static class Leaks
{
    [DllImport("libc")]
    static extern IntPtr readlink(string path, byte[] target, IntPtr size);

    [OnLoad]
    static void WatchTheCore()
    {
        FakeEditor.Watch("thread", () => Directory.GetDirectories("/proc/self/task").Count(IsStreamersThread));
        FakeEditor.Watch("socket", () => Directory.GetFileSystemEntries("/proc/self/fd").Count(IsSocket));
        FakeEditor.Watch("handler", () => FakeEditor.FromSnippets(EditorApplication.update, EditorApplication.FakeQuitHandlers,
            EditorApplication.FakePlayModeHandlers, AssemblyReloadEvents.FakeHandlers, Application.FakeLogHandlers));
        FakeEditor.Watch("shared data", () => AppDomain.CurrentDomain.GetData("webpanel.streamer") == null ? 0 : 1);
        FakeEditor.Watch("runInBackground", () => Application.runInBackground == FakeEditor.Is("run_in_background") ? 0 : 1);
    }

    static bool IsStreamersThread(string task)
    {
        try { return File.ReadAllText(task + "/comm").StartsWith("webpanel"); }
        catch (IOException) { return false; }
    }

    static bool IsSocket(string descriptor)
    {
        var target = new byte[7];
        readlink(descriptor, target, (IntPtr)target.Length);
        return Encoding.ASCII.GetString(target) == "socket:";
    }

    [Order("held")]
    static object Held(string[] arguments) => FakeEditor.Held();

    // A thread that has been joined takes a moment to leave the system's list.
    public static void Check(string after)
    {
        if (!SpinWait.SpinUntil(() => FakeEditor.Held().Count == 0, 3000))
            FakeEditor.Violation($"Left after {after}: {string.Join(", ", FakeEditor.Held())}");
    }
}
