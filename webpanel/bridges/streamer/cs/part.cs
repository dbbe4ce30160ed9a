// How a part reaches the core. It follows `const string Part`, and the part's own files follow it.
var core = System.AppDomain.CurrentDomain.GetData("webpanel.streamer") as System.Collections.Generic.Dictionary<string, object>;
if (core == null) return "not playing";
// Two panels may both send it, and the one that has the core must not lose what it has set up.
if (!((System.Func<string, bool>)core["join"])(Part)) return "started";
var plain = System.Globalization.CultureInfo.InvariantCulture;

// From any thread. Send is false when the panel is too far behind, and a frame replaces one that has not gone yet.
bool Send(params object[] fields) => ((System.Func<object[], bool>)core["send"])(fields);
void SendFrame(byte[] picture, params object[] fields) => ((System.Action<object[], byte[]>)core["sendFrame"])(fields, picture);
void Fail(System.Exception error) => ((System.Action<string, System.Exception>)core["fail"])(Part, error);

// These run on the main thread, where an exception stops this part alone. A handler also gets the seconds that its message waited.
void On(string verb, System.Action<string[], double> run) =>
    ((System.Action<string, string, System.Action<string[], double>>)core["on"])(Part, verb, run);
void EveryTick(System.Action run) => ((System.Action<string, System.Action>)core["everyTick"])(Part, run);
void OnStop(System.Action run) => ((System.Action<string, System.Action>)core["onStop"])(Part, run);

// For whatever Unity or another thread calls, so that no exception escapes.
void Guarded(System.Action run)
{
    try { run(); }
    catch (System.Exception error) { Fail(error); }
}
