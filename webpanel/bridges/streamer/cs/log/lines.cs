// Each line goes out from the thread that logs it, so it waits for no tick. log.py describes the messages.
const int LongestText = 16000, LinesPerSecond = 5000, LinesAtOnce = 20000;
int mainThread = System.Threading.Thread.CurrentThread.ManagedThreadId;
var clock = System.Diagnostics.Stopwatch.StartNew();
var sending = new object();
int frame = 0;
long heard = 0, dropped = 0;
double droppingSince = 0;
// Errors have an allowance of their own, so that a flood of other lines hides none.
var allowances = new (double lines, double at, bool isSpent)[] { (LinesAtOnce, 0, false), (LinesAtOnce, 0, false) };

bool Spend(int kind, int characters)
{
    double now = clock.Elapsed.TotalSeconds, cost = 1 + characters / 1000;
    double lines = System.Math.Min(LinesAtOnce, allowances[kind].lines + (now - allowances[kind].at) * LinesPerSecond);
    // Once it is used up, a second's worth must gather: a flood then has a few long gaps, not one after each line.
    bool fits = lines >= (allowances[kind].isSpent ? LinesPerSecond : cost);
    allowances[kind] = (fits ? lines - cost : lines, now, !fits);
    return fits;
}

// False while the panel has yet to be told. Nothing else may go out before that.
bool ReportDropped()
{
    if (dropped > 0 && Send("log-dropped", dropped)) dropped = 0;
    return dropped == 0;
}

string Shortened(string text) => text.Length > LongestText ? text.Substring(0, LongestText) : text;

void SendLine(string message, string stack, UnityEngine.LogType type)
{
    bool isMain = System.Threading.Thread.CurrentThread.ManagedThreadId == mainThread;
    // Unity refuses this on other threads, and in a MonoBehaviour's constructor. The last frame that was seen stands in.
    try { if (isMain) frame = UnityEngine.Time.frameCount; }
    catch (System.Exception) { }
    string level = type == UnityEngine.LogType.Log ? "log" : type == UnityEngine.LogType.Warning ? "warning" : "error";
    string shortMessage = Shortened(message), shortStack = Shortened(stack);
    lock (sending)
    {
        heard++;
        bool wasSent = Spend(level == "error" ? 1 : 0, shortMessage.Length + shortStack.Length) && ReportDropped()
            && Send("log", level, System.DateTimeOffset.UtcNow.ToUnixTimeMilliseconds(), frame, isMain ? 1 : 0,
                shortMessage, message.Length - shortMessage.Length, shortStack, stack.Length - shortStack.Length);
        if (!wasSent && dropped++ == 0) droppingSince = clock.Elapsed.TotalSeconds;
    }
}

UnityEngine.Application.LogCallback onLine = (message, stack, type) => Guarded(() => SendLine(message ?? "", stack ?? "", type));
