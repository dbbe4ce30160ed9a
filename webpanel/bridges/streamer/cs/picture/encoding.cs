// Two threads turn pixels into JPEG. One picture at most waits for them, and a newer one takes its place.
const int Encoders = 2, Quality = 75, JoinMilliseconds = 2000;
const double SameSeconds = 0.25;
var clock = System.Diagnostics.Stopwatch.StartNew();
// The lock for all that follows.
var spareBuffers = new System.Collections.Generic.Stack<byte[]>();
// `spent` is the main thread's time on it.
(byte[] pixels, (int number, int width, int height, int gameWidth, int gameHeight, double at) shot, double spent) waiting = default;
(byte[] jpeg, int number, int gameWidth, int gameHeight, double toldAt) sent = default;
bool hasStopped = false;

double Now() => clock.Elapsed.TotalSeconds;

bool EncodersAreBehind()
{
    lock (spareBuffers) return waiting.pixels != null;
}

// Only a new size allocates.
byte[] TakeBuffer(int length)
{
    lock (spareBuffers)
    {
        while (spareBuffers.Count > 0)
        {
            var buffer = spareBuffers.Pop();
            if (buffer.Length == length) return buffer;
        }
    }
    return new byte[length];
}

// Unity takes `data` back when this returns.
void Encode(Unity.Collections.NativeArray<byte> data, (int, int, int, int, int, double) shot, double spent)
{
    double began = Now();
    var pixels = TakeBuffer(data.Length);
    data.CopyTo(pixels);
    lock (spareBuffers)
    {
        if (waiting.pixels != null) spareBuffers.Push(waiting.pixels);
        waiting = (pixels, shot, spent + Now() - began);
        System.Threading.Monitor.Pulse(spareBuffers);
    }
}

void EncodeUntilStopped()
{
    while (true)
    {
        var job = waiting;
        lock (spareBuffers)
        {
            while (waiting.pixels == null && !hasStopped) System.Threading.Monitor.Wait(spareBuffers);
            if (hasStopped) return;
            job = waiting;
            waiting = default;
        }
        var shot = job.shot;
        double began = Now();
        var jpeg = UnityEngine.ImageConversion.EncodeArrayToJPG(job.pixels,
            UnityEngine.Experimental.Rendering.GraphicsFormat.R8G8B8A8_UNorm, (uint)shot.width, (uint)shot.height, 0u, Quality);
        lock (spareBuffers)
        {
            spareBuffers.Push(job.pixels);
            // The other thread may have finished a later one first.
            if (hasStopped || shot.number <= sent.number) continue;
            sent.number = shot.number;
            if (sent.gameWidth != shot.gameWidth || sent.gameHeight != shot.gameHeight || !WasSent(jpeg))
            {
                sent = (jpeg, shot.number, shot.gameWidth, shot.gameHeight, Now());
                SendFrame(jpeg, "frame", shot.width, shot.height, shot.gameWidth, shot.gameHeight,
                    Now() - shot.at, job.spent, (Now() - began) / Encoders);
            }
            else if (Now() - sent.toldAt >= SameSeconds)
            {
                sent.toldAt = Now();
                Send("same");
            }
        }
    }
}

bool WasSent(byte[] jpeg)
{
    if (sent.jpeg == null || sent.jpeg.Length != jpeg.Length) return false;
    for (int index = 0; index < jpeg.Length; index++)
        if (jpeg[index] != sent.jpeg[index]) return false;
    return true;
}

// Whoever watches next gets a picture, even the same one.
void ForgetPictures()
{
    lock (spareBuffers)
    {
        sent.jpeg = null;
        spareBuffers.Clear();
    }
}

void StartEncoders()
{
    var threads = new System.Collections.Generic.List<System.Threading.Thread>();
    OnStop(() =>
    {
        lock (spareBuffers)
        {
            hasStopped = true;
            System.Threading.Monitor.PulseAll(spareBuffers);
        }
        foreach (var thread in threads) thread.Join(JoinMilliseconds);
    });
    while (threads.Count < Encoders)
    {
        var thread = new System.Threading.Thread(() => Guarded(EncodeUntilStopped)) { IsBackground = true, Name = "webpanel encoding" };
        thread.Start();
        threads.Add(thread);
    }
}
