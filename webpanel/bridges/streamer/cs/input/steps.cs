// Input waits here, in order, until the game can see it. A request's fields begin: verb, id, deadline.
// The deadline is in Unix seconds, so that it also passes while all of Unity is frozen. A release has none, and waits for good.
var steps = new System.Collections.Generic.Queue<(string[] fields, string control, System.Action<string[]> run)>();
var changedControls = new System.Collections.Generic.HashSet<string>();
int changedInFrame = -1;

float Number(string text) => float.Parse(text, plain);
UnityEngine.Vector2 Vector(string[] fields, int index) => new UnityEngine.Vector2(Number(fields[index]), Number(fields[index + 1]));
void Answer(string[] fields, object value) => Send("answer", fields[1], value);
void Refuse(string[] fields, string code, string reason) => Send("refused", fields[1], code, reason);
bool IsRelease(string[] fields) => fields[2] == "";

void OnStep(string verb, System.Func<string[], string> controlOf, System.Action<string[]> run) =>
    On(verb, (fields, waited) => steps.Enqueue((fields, controlOf(fields), run)));

// A game sees only a frame's last state, so the control's next step waits for the next frame.
void UseUpFrame(string control)
{
    changedControls.Add(control);
    changedInFrame = UnityEngine.Time.frameCount;
}

bool DropIfLate(string[] fields)
{
    if (IsRelease(fields)) return false;
    if (UnityEditor.EditorApplication.isPaused)
        Refuse(fields, "paused", "The game is paused, so it takes no input. Press Resume.");
    else if (System.DateTimeOffset.UtcNow.ToUnixTimeMilliseconds() / 1000.0 > double.Parse(fields[2], plain))
        Refuse(fields, "dropped", "The game ran no frame in time.");
    else return false;
    return true;
}

void DropLateSteps()
{
    for (int left = steps.Count; left > 0; left--)
    {
        var step = steps.Dequeue();
        if (!DropIfLate(step.fields)) steps.Enqueue(step);
    }
}

void TakeSteps()
{
    if (changedInFrame != UnityEngine.Time.frameCount) changedControls.Clear();
    while (steps.Count > 0 && !UnityEditor.EditorApplication.isPaused && !changedControls.Contains(steps.Peek().control))
    {
        var step = steps.Dequeue();
        if (!DropIfLate(step.fields)) step.run(step.fields);
    }
}

void StartSteps()
{
    // Screen.width can be another window's outside the game loop.
    On(Part + "_size", (fields, waited) =>
    {
        var size = UnityEditor.Handles.GetMainGameViewSize();
        Send("answer", fields[1], size.x, size.y);
    });
    EveryTick(DropLateSteps);
    OnStop(steps.Clear);
}
