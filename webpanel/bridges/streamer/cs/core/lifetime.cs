// Starting, each tick, and the one stop that puts everything back.
const int JoinMilliseconds = 300;
bool hasStopped = false;
// Kept, since unsubscribing needs the very same delegates.
UnityEditor.EditorApplication.CallbackFunction onUpdate = null;
UnityEditor.AssemblyReloadEvents.AssemblyReloadCallback onReload = null;
System.Action onQuit = null;
System.Action<UnityEditor.PlayModeStateChange> onPlayMode = null;

void Stop(string reason)
{
    if (hasStopped) return;
    hasStopped = true;
    try
    {
        domain.SetData("webpanel.streamer", null);
        UnityEditor.EditorApplication.update -= onUpdate;
        UnityEditor.AssemblyReloadEvents.beforeAssemblyReload -= onReload;
        UnityEditor.EditorApplication.quitting -= onQuit;
        UnityEditor.EditorApplication.playModeStateChanged -= onPlayMode;
        StopPart(null);
        Send("bye", reason);
    }
    catch (System.Exception) { }
    stopping.Set();
    awake.Set();
    lock (outbox) System.Threading.Monitor.Pulse(outbox);
    if (!JoinThreads())
    {
        socket.Close();
        JoinThreads();
    }
    socket.Close();
}

bool JoinThreads()
{
    long until = clock.ElapsedMilliseconds + JoinMilliseconds;
    System.Threading.Thread[] started;
    lock (threads) started = threads.ToArray();
    return System.Array.TrueForAll(started, thread => thread.Join((int)System.Math.Max(0, until - clock.ElapsedMilliseconds)));
}

onUpdate = () =>
{
    try
    {
        if (PanelIsSilent()) AskToStop("The panel fell silent.");
        if (stopReason == null) RunParts();
        else Stop(stopReason);
    }
    catch (System.Exception error) { Stop(Describe(error)); }
};
onReload = () => Stop("reload");
onQuit = () => Stop("quit");
onPlayMode = change => { if (change == UnityEditor.PlayModeStateChange.ExitingPlayMode) Stop("stop"); };

running.Add("core");
handlers["awake"] = ("core", (fields, waited) => KeepAwake(fields[1] == "1"));
handlers["stop"] = ("core", (fields, waited) => AskToStop("asked"));
handlers["drop"] = ("core", (fields, waited) => Drop(fields[1], fields[2]));
tickers.Add(("core", CountTick));
cleanUps.Add(("core", () => KeepAwake(false)));
try
{
    UnityEditor.EditorApplication.update += onUpdate;
    UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += onReload;
    UnityEditor.EditorApplication.quitting += onQuit;
    UnityEditor.EditorApplication.playModeStateChanged += onPlayMode;
    domain.SetData("webpanel.streamer", new System.Collections.Generic.Dictionary<string, object>
    {
        ["stop"] = (System.Action<string>)Stop,
        ["join"] = (System.Func<string, bool>)running.Add,
        ["send"] = (System.Func<object[], bool>)Send,
        ["sendFrame"] = (System.Action<object[], byte[]>)SendFrame,
        ["fail"] = (System.Action<string, System.Exception>)Fail,
        ["on"] = (System.Action<string, string, System.Action<string[], double>>)((part, verb, run) => handlers[verb] = (part, run)),
        ["everyTick"] = (System.Action<string, System.Action>)((part, run) => tickers.Add((part, run))),
        ["onStop"] = (System.Action<string, System.Action>)((part, run) => cleanUps.Add((part, run))),
    });
    Connect();
    StartThread("ticking", WakeUntilStopped);
    return "started";
}
catch (System.Exception error)
{
    Stop(Describe(error));
    return Describe(error);
}
