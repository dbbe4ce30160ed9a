// What the core's files share. An earlier run in this domain is stopped first.
var domain = System.AppDomain.CurrentDomain;
if (domain.GetData("webpanel.streamer") is System.Collections.Generic.Dictionary<string, object> earlier)
    ((System.Action<string>)earlier["stop"])("replaced");
if (!UnityEditor.EditorApplication.isPlaying || UnityEngine.Application.isBatchMode) return "not playing";

var clock = System.Diagnostics.Stopwatch.StartNew();
var plain = System.Globalization.CultureInfo.InvariantCulture;
var threads = new System.Collections.Generic.List<System.Threading.Thread>();
var stopping = new System.Threading.ManualResetEventSlim();
// Any thread may ask for the stop. The main thread carries it out.
string stopReason = null;

// Internal, and safe from any thread. Without it the streamer still works, at the Editor's own pace.
var signalTick = typeof(UnityEditor.EditorApplication).GetMethod("SignalTick",
    System.Reflection.BindingFlags.Static | System.Reflection.BindingFlags.NonPublic, null, System.Type.EmptyTypes, null);
var wakeEditor = signalTick == null
    ? () => { }
    : (System.Action)System.Delegate.CreateDelegate(typeof(System.Action), signalTick);

void AskToStop(string reason)
{
    System.Threading.Interlocked.CompareExchange(ref stopReason, reason, null);
    try { if (!stopping.IsSet) wakeEditor(); } catch (System.Exception) { }
}

void StartThread(string name, System.Action work)
{
    var thread = new System.Threading.Thread(() =>
    {
        try { work(); }
        catch (System.Exception error) { AskToStop($"Its {name} thread failed: {error.Message}"); }
    }) { IsBackground = true, Name = "webpanel " + name };
    lock (threads) threads.Add(thread);
    thread.Start();
}
