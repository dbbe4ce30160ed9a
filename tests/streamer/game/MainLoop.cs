// One domain of an unfocused Editor: it ticks ten times a second unless it is woken, and takes orders between ticks.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;

public static class MainLoop
{
    const double IdleTick = 0.1, FrameSeconds = 1 / 60.0;
    const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
    static readonly Dictionary<string, Assembly> snippets = new Dictionary<string, Assembly>();
    static bool isEnding, isQuitting, wasAwake;
    static double nextFrame;
    static int signals, wokenInARow;

    // True if another domain is to follow.
    public static bool Run(List<Assembly> loaded, Dictionary<string, string> kept, Func<int, string> take, Action wake)
    {
        // Its numbers have a decimal comma.
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        FakeEditor.Kept = kept;
        FakeEditor.Wake = () => { Interlocked.Increment(ref signals); wake(); };
        FakeEditor.ToPython = Json.WriteLine;
        AppDomain.CurrentDomain.UnhandledException += (sender, crash) => FakeEditor.Violation("A thread crashed: " + crash.ExceptionObject);
        EditorApplication.isPlaying = FakeEditor.Is("playing");
        var methods = loaded.SelectMany(assembly => assembly.GetTypes()).SelectMany(type => type.GetMethods(Static)).ToList();
        var orders = methods.Where(method => method.IsDefined(typeof(OrderAttribute)))
            .ToDictionary(method => method.GetCustomAttribute<OrderAttribute>().Name);

        // The first domain waits for the settings.
        if (FakeEditor.Setting("project") == "") Obey(orders, take(Timeout.Infinite));
        foreach (var method in methods.Where(method => method.IsDefined(typeof(OnLoadAttribute)))) method.Invoke(null, null);
        for (double due = 0; !isEnding;)
        {
            string order = take((int)Math.Ceiling(Math.Max(0, due - FakeEditor.Seconds) * 1000));
            if (!string.IsNullOrEmpty(order)) Obey(orders, order);
            if (isEnding || order != "" && FakeEditor.Seconds < due) continue;
            due = FakeEditor.Seconds + IdleTick;
            NoteWaking(order);
            if (!FakeEditor.Is("blocked")) Tick();
        }
        return !isQuitting;
    }

    static void Obey(Dictionary<string, MethodInfo> orders, string line)
    {
        var words = Array.ConvertAll(line.Split(' '), Uri.UnescapeDataString);
        try { FakeEditor.Tell("reply", orders[words[0]].Invoke(null, new object[] { words.Skip(1).ToArray() })); }
        catch (Exception error) { FakeEditor.Tell("error", error.GetBaseException().ToString()); }
    }

    // The simulated bridge ticks as fast as this does.
    static void NoteWaking(string order)
    {
        wokenInARow = order == "" ? wokenInARow + 1 : 0;
        if (wasAwake != wokenInARow > 5) FakeEditor.Tell("awake", wasAwake = !wasAwake);
    }

    static void Tick()
    {
        FakeEditor.Add("ticks", 1);
        FakeEditor.BeginTick();
        bool runs = EditorApplication.isPlaying && !EditorApplication.isPaused && (Application.isFocused || Application.runInBackground);
        if (runs && FakeEditor.Seconds >= nextFrame)
        {
            nextFrame = Math.Max(nextFrame + FrameSeconds, FakeEditor.Seconds);
            FakeEditor.BeginFrame();
            FakeEditor.EndFrame();
        }
        if (AppDomain.CurrentDomain.GetData("webpanel.streamer") is Dictionary<string, object> core)
            foreach (string part in FakeEditor.Setting("streamer_throws").Split(',').Where(part => part != ""))
                ((Action<string, Exception>)core["fail"])(part, new Exception("The simulated Editor was told to throw."));
        FakeEditor.Call(EditorApplication.update);
    }

    static void Announce(PlayModeStateChange change) => FakeEditor.Call(EditorApplication.FakePlayModeHandlers, change);

    [Order("configure")]
    static object Configure(string[] pairs)
    {
        bool isFirst = FakeEditor.Setting("project") == "";
        lock (FakeEditor.Kept) for (int index = 0; index < pairs.Length; index += 2) FakeEditor.Kept["setting " + pairs[index]] = pairs[index + 1];
        if (isFirst) EditorApplication.isPlaying = FakeEditor.Is("playing");
        if (EditorApplication.isPlaying || !FakeEditor.Is("playing")) return null;
        Announce(PlayModeStateChange.ExitingEditMode);
        FakeEditor.Add("frames", -FakeEditor.FrameCount);
        FakeGame.Clicks = 0;
        EditorApplication.isPlaying = true;
        Announce(PlayModeStateChange.EnteredPlayMode);
        return null;
    }

    [Order("run")]
    static object RunSnippet(string[] arguments)
    {
        if (!snippets.TryGetValue(arguments[0], out var assembly))
            snippets[arguments[0]] = assembly = Assembly.Load(System.IO.File.ReadAllBytes(arguments[0]));
        var answer = assembly.GetType("Snippet").GetMethod("Run").Invoke(null, null);
        return answer is Task<object> task ? task.Result : answer;
    }

    [Order("ticks")]
    static object Ticks(string[] arguments) => new Dictionary<string, int> { ["ticks"] = FakeEditor.Count("ticks"), ["signals"] = signals };

    [Order("stop")]
    static object LeavePlayMode(string[] arguments)
    {
        if (!EditorApplication.isPlaying) return null;
        Announce(PlayModeStateChange.ExitingPlayMode);
        Leaks.Check("leaving Play Mode");
        EditorApplication.isPlaying = false;
        Announce(PlayModeStateChange.EnteredEditMode);
        return null;
    }

    // All of a reload but the unloading, which is slow, and would hide what was left behind.
    [Order("announce_reload")]
    static object AnnounceReload(string[] arguments)
    {
        FakeEditor.Call(AssemblyReloadEvents.FakeHandlers);
        Leaks.Check("a reload");
        return null;
    }

    // It is given the assemblies of the next domain.
    [Order("reload")]
    static object Reload(string[] assemblies)
    {
        AnnounceReload(assemblies);
        FakeEditor.Kept["assemblies"] = string.Join("\n", assemblies);
        return isEnding = true;
    }

    // A whole frame, whose picture is then on its way, and half of the next.
    [Order("reload_in_frame")]
    static object ReloadInFrame(string[] assemblies)
    {
        nextFrame = 0;
        Tick();
        FakeEditor.BeginFrame();
        return Reload(assemblies);
    }

    [Order("quit")]
    static object Quit(string[] arguments)
    {
        FakeEditor.Call(EditorApplication.FakeQuitHandlers);
        Leaks.Check("quitting");
        return isEnding = isQuitting = true;
    }

    // A line of the simulated game's. Its Console has it already.
    [Order("hear")]
    static object Hear(string[] arguments)
    {
        FakeEditor.Call(Application.FakeLogHandlers, arguments[1], arguments[2], Enum.Parse(typeof(LogType), arguments[0]));
        return null;
    }
}
