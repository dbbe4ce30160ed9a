// An unfocused Editor ticks ten times a second, and its game may not run at all. This lasts while the panel asks.
const int TickMilliseconds = 4;
var awake = new System.Threading.ManualResetEventSlim();
bool? ranInBackground = null;
int ticks = 0, countedFrame = UnityEngine.Time.frameCount;
double countedAt = 0;

void KeepAwake(bool wanted)
{
    if (wanted)
    {
        ranInBackground = ranInBackground ?? UnityEngine.Application.runInBackground;
        UnityEngine.Application.runInBackground = true;
        awake.Set();
        return;
    }
    awake.Reset();
    if (ranInBackground.HasValue) UnityEngine.Application.runInBackground = ranInBackground.Value;
    ranInBackground = null;
}

// It has no effect when called from the main thread.
void WakeUntilStopped()
{
    while (!stopping.Wait(TickMilliseconds))
    {
        awake.Wait();
        if (!stopping.IsSet) wakeEditor();
    }
}

void CountTick()
{
    ticks++;
    double seconds = clock.Elapsed.TotalSeconds - countedAt;
    if (seconds < 1) return;
    Send("rates", ticks / seconds, (UnityEngine.Time.frameCount - countedFrame) / seconds);
    (ticks, countedFrame, countedAt) = (0, UnityEngine.Time.frameCount, countedAt + seconds);
}
