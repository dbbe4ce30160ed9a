// The Console's size, sent among the lines, tells the panel where they are in it, and whether it got or lost others.
const double LongestFrameSeconds = 0.25;
var entries = typeof(UnityEditor.EditorApplication).Assembly.GetType("UnityEditor.LogEntries", true);
var countShown = entries.GetMethod("GetCount");
var countByType = entries.GetMethod("GetCountsByType");
var flushes = new System.Collections.Generic.Queue<(string id, int frame, double until)>();
(int shown, int all, long heard) reported = default;
bool isListening = false;

bool ReportSize(bool always)
{
    var counts = new object[] { 0, 0, 0 };
    countByType.Invoke(null, counts);
    int shown = (int)countShown.Invoke(null, null), all = (int)counts[0] + (int)counts[1] + (int)counts[2];
    lock (sending)
    {
        if (!always && reported.Equals((shown, all, heard))) return true;
        if (!ReportDropped() || !Send("log-size", shown, all)) return false;
        reported = (shown, all, heard);
        return true;
    }
}

void Flush(string[] fields, double waited) =>
    flushes.Enqueue((fields[1], UnityEngine.Time.frameCount + int.Parse(fields[2], plain), clock.Elapsed.TotalSeconds + LongestFrameSeconds));

void Tick()
{
    frame = UnityEngine.Time.frameCount;
    while (flushes.Count > 0)
    {
        var flush = flushes.Peek();
        bool awaitsFrame = frame < flush.frame && !UnityEditor.EditorApplication.isPaused && clock.Elapsed.TotalSeconds < flush.until;
        if (awaitsFrame || !ReportSize(true)) break;
        // After the first size, so that no line is both counted in it and sent.
        if (!isListening) UnityEngine.Application.logMessageReceivedThreaded += onLine;
        isListening = true;
        if (!Send("answer", flush.id)) break;
        flushes.Dequeue();
    }
    // Each report of dropped lines becomes a marker, so they gather for a second.
    if (isListening && (dropped == 0 || clock.Elapsed.TotalSeconds - droppingSince >= 1)) ReportSize(false);
}

void Start()
{
    OnStop(() =>
    {
        UnityEngine.Application.logMessageReceivedThreaded -= onLine;
        if (isListening) ReportSize(false);
    });
    On("log-flush", Flush);
    EveryTick(Tick);
}
