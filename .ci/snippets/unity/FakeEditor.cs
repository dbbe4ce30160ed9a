// Not Unity's: what the stand-in's files share, and what tests/streamer/game/MainLoop.cs drives.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using UnityEngine;

// On `static void X()`: it runs in each new domain.
public class OnLoadAttribute : Attribute { }

// On `static object X(string[] arguments)`: it answers a test's `unity.order(name, …)`, on the main thread.
public class OrderAttribute : Attribute
{
    public readonly string Name;
    public OrderAttribute(string name) => Name = name;
}

public static partial class FakeEditor
{
    // Tick comes in every tick of the Editor, the others in each frame of the game, and then EditorApplication.update.
    public static event Action Tick, BeforeFrame, Frame, AfterFrame;
    // What outlives a reload, as Unity's native side does.
    public static Dictionary<string, string> Kept = new Dictionary<string, string> { ["setting screen_size"] = "1280,720" };
    public static Action Wake = () => { };
    public static Action<object[]> ToPython = fields => { };
    static readonly Dictionary<string, Func<int>> watched = new Dictionary<string, Func<int>>();

    public static bool IsMainThread => Thread.CurrentThread.ManagedThreadId == 1;
    public static double Seconds => Stopwatch.GetTimestamp() / (double)Stopwatch.Frequency;
    public static int FrameCount => Count("frames");

    // The simulated Editor's settings, and `playing`, `paused`, `screen_size` and `project`. Commas join a list.
    public static string Setting(string name) { lock (Kept) return Kept.TryGetValue("setting " + name, out var value) ? value : ""; }
    public static bool Is(string name) => Setting(name) == "True";
    public static void Tell(params object[] fields) => ToPython(fields);
    public static void Violation(string what) => Tell("violation", what);

    public static void MainThreadOnly([CallerMemberName] string caller = "")
    {
        if (IsMainThread) return;
        Violation($"{caller} was called from the thread '{Thread.CurrentThread.Name}'");
        throw new UnityException($"{caller} can only be called from the main thread.");
    }

    public static T OnMain<T>(T value, [CallerMemberName] string caller = "")
    {
        MainThreadOnly(caller);
        return value;
    }

    public static void Call(Delegate handlers, params object[] arguments)
    {
        foreach (var handler in handlers?.GetInvocationList() ?? new Delegate[0])
        {
            try { Charge(IsSnippets(handler), () => handler.DynamicInvoke(arguments)); }
            catch (TargetInvocationException error) { Violation("An exception escaped into Unity: " + error.InnerException); }
        }
    }

    // The main thread's time and garbage in the snippets' handlers, in this domain.
    static double seconds;
    static long bytes;
    static bool isCharging;

    [Order("cost")]
    static object Cost(string[] arguments) => new Dictionary<string, double> { ["seconds"] = seconds, ["bytes"] = bytes };

    // For work that a real Editor leaves to the graphics card.
    public static void Uncounted(Action work) => Charge(false, work);

    static void Charge(bool charging, Action work)
    {
        if (!IsMainThread || charging == isCharging)
        {
            work();
            return;
        }
        int sign = charging ? 1 : -1;
        (double began, long allocated) = (Seconds, GC.GetAllocatedBytesForCurrentThread());
        isCharging = charging;
        try { work(); }
        finally
        {
            isCharging = !charging;
            seconds += sign * (Seconds - began);
            bytes += sign * (GC.GetAllocatedBytesForCurrentThread() - allocated);
        }
    }

    static bool IsSnippets(Delegate handler) => handler.Method.Module.Assembly.FullName.StartsWith("Snippet");

    public static void Log(LogType type, object message)
    {
        const string stack = "UnityEngine.Debug:Log (object)\n";
        Tell("log", type.ToString(), message.ToString(), stack);
        Call(Application.FakeLogHandlers, message.ToString(), stack, type);
    }

    public static int Count(string name) { lock (Kept) return Kept.TryGetValue(name, out var count) ? int.Parse(count) : 0; }
    public static void Add(string name, int amount) { lock (Kept) Kept[name] = (Count(name) + amount).ToString(); }

    // Each of these must be back at zero after a stop.
    public static void Made(string kind) => Add("made " + kind, 1);
    public static void Freed(string kind) => Add("made " + kind, -1);
    public static void Watch(string kind, Func<int> count) => watched[kind] = count;

    public static int FromSnippets(params Delegate[] events) => events.Where(handlers => handlers != null)
        .SelectMany(handlers => handlers.GetInvocationList()).Count(IsSnippets);

    public static Dictionary<string, int> Held()
    {
        var held = watched.ToDictionary(pair => pair.Key, pair => pair.Value());
        lock (Kept) foreach (var name in Kept.Keys.Where(key => key.StartsWith("made "))) held[name.Substring(5)] = Count(name);
        return held.Where(pair => pair.Value != 0).ToDictionary(pair => pair.Key, pair => pair.Value);
    }

    public static void BeginTick() => Call(Tick);
    public static void EndFrame() => Call(AfterFrame);

    public static void BeginFrame()
    {
        Add("frames", 1);
        Call(BeforeFrame);
        Call(Frame);
    }
}
