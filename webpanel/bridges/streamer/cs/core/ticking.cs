// An unfocused Editor ticks ten times a second, and its game may not run at all. This lasts while the panel asks.
const int TickMilliseconds = 4;
var awake = new System.Threading.ManualResetEventSlim();
bool changedBackground = false;
int ticks = 0, countedFrame = UnityEngine.Time.frameCount;
double countedAt = 0;

void KeepAwake(bool wanted)
{
    if (wanted)
    {
        // One that is on already may be a bridge's doing, and is then that bridge's to put back.
        changedBackground |= !UnityEngine.Application.runInBackground;
        UnityEngine.Application.runInBackground = true;
        awake.Set();
        return;
    }
    awake.Reset();
    if (changedBackground) UnityEngine.Application.runInBackground = false;
    changedBackground = false;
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
    // uloop has it on for the length of an input, and then turns it off.
    if (awake.IsSet) KeepAwake(true);
    Send("rates", ticks / seconds, (UnityEngine.Time.frameCount - countedFrame) / seconds);
    (ticks, countedFrame, countedAt) = (0, UnityEngine.Time.frameCount, countedAt + seconds);
}
