// When to take a picture. picture.py lists the messages.
const int LongestSide = 4096;
const double StillSeconds = 0.5, UndrawnSeconds = 3, LongestTick = 0.1;
(int width, int height, double interval) wanted = default;
double dueAt = 0, takenAt = 0, tickedAt = 0, undrawnFor = 0;
int takenFrame = -1;
bool isSettling = false;

void Want(string[] fields)
{
    int Side(int index) => System.Math.Max(0, System.Math.Min(LongestSide, int.Parse(fields[index], plain)));
    if (wanted.width == 0) wasDrawn = false;
    wanted = (Side(1), Side(2), double.Parse(fields[3], plain));
    (dueAt, takenFrame) = (0, -1);
    if (wanted.width > 0) return;
    FreeTextures();
    ForgetPictures();
}

// Without a draw the texture may be old, unless the game is paused or has no camera to tell of one.
bool HasPicture(bool isPaused)
{
    if (wasDrawn) return true;
    bool mayHaveChanged = isSettling || readbackFailed || takenFrame != UnityEngine.Time.frameCount || Now() - takenAt >= StillSeconds;
    return mayHaveChanged && (isPaused || !HasCamera());
}

void Tick()
{
    // A breakpoint or a long load is not time in which Unity could have drawn.
    double now = Now(), elapsed = System.Math.Min(LongestTick, now - tickedAt);
    tickedAt = now;
    var view = ShownView();
    FollowReadbacks();
    if (view == null || wanted.width == 0)
    {
        undrawnFor = 0;
        return;
    }
    if (now < dueAt || !HasRoom()) return;

    bool isPaused = UnityEditor.EditorApplication.isPaused;
    var source = TextureOf(view);
    if (source != null && HasPicture(isPaused))
    {
        double scale = System.Math.Min(1, System.Math.Min((double)wanted.width / source.width, (double)wanted.height / source.height));
        int Scaled(int side) => System.Math.Max(1, (int)System.Math.Round(side * scale));
        Capture(source, Scaled(source.width), Scaled(source.height));
        // A Step may be drawn only by the repaint that follows.
        isSettling = isPaused && takenFrame != UnityEngine.Time.frameCount;
        // A frame that comes a little early or late keeps its place, so a game at the wanted rate loses none.
        dueAt = System.Math.Max(dueAt + wanted.interval, now + wanted.interval / 2);
        (wasDrawn, takenAt, takenFrame, undrawnFor) = (false, now, UnityEngine.Time.frameCount, 0);
    }
    else if (isPaused) return;
    else if ((undrawnFor += elapsed) >= UndrawnSeconds)
    {
        undrawnFor = 0;
        Send("undrawn");
    }
    view.Repaint();
    if (!isPaused) UnityEditor.EditorApplication.QueuePlayerLoopUpdate();
}

void Start()
{
    FindView();
    StartEncoders();
    OnStop(FreeTextures);
    WatchDrawing();
    On("view", (fields, waited) => Want(fields));
    EveryTick(Tick);
}
