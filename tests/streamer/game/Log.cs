// The Console's size. Its rows are the simulated Editor's, and mirrors/console.py tells how they differ from the lines logged.
using System;
using System.Linq;
using System.Threading;
using UnityEngine;

static class LogOrders
{
    [OnLoad]
    static void CountLines() => Application.logMessageReceivedThreaded += (message, stack, type) => FakeEditor.Add("lines logged", 1);

    // The differences, and then maybe a line of the simulated game's: level, message and stack.
    [Order("log.mirror")]
    static object Mirror(string[] arguments)
    {
        lock (FakeEditor.Kept) (FakeEditor.Kept["other rows shown"], FakeEditor.Kept["other rows"]) = (arguments[0], arguments[1]);
        if (arguments.Length > 2)
            FakeEditor.Call(Application.FakeLogHandlers, arguments[3], arguments[4], Enum.Parse(typeof(LogType), arguments[2]));
        return null;
    }

    [Order("log.in_next_frame")]
    static object InNextFrame(string[] arguments)
    {
        void Log()
        {
            FakeEditor.Frame -= Log;
            Debug.Log(arguments[0]);
        }
        FakeEditor.Frame += Log;
        return null;
    }

    // So many threads log so many lines each.
    [Order("log.from_threads")]
    static object FromThreads(string[] arguments)
    {
        var threads = Enumerable.Range(0, int.Parse(arguments[0])).Select(thread => new Thread(() =>
        {
            for (int line = 0; line < int.Parse(arguments[1]); line++) Debug.Log($"thread {thread} line {line}");
        })).ToList();
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        return null;
    }
}
