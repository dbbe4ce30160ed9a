// A keyboard, a mouse, a touch screen and a gamepad of our own. input.py lists the fields.
var keys = new System.Collections.Generic.HashSet<UnityEngine.InputSystem.Key>();
var mouse = new UnityEngine.InputSystem.LowLevel.MouseState();
var touchIds = new System.Collections.Generic.Dictionary<string, int>();
int lastTouchId = 0;
System.Action onAfterUpdate = null;

void SetKey(string[] fields)
{
    var key = (UnityEngine.InputSystem.Key)System.Enum.Parse(typeof(UnityEngine.InputSystem.Key), fields[3]);
    if (IsRelease(fields) ? keys.Remove(key) : keys.Add(key))
    {
        var state = new UnityEngine.InputSystem.LowLevel.KeyboardState(System.Linq.Enumerable.ToArray(keys));
        UnityEngine.InputSystem.InputSystem.QueueStateEvent(Device<UnityEngine.InputSystem.Keyboard>(), state);
        UseUpFrame(fields[3]);
    }
    else if (!IsRelease(fields))
    {
        Refuse(fields, "key-held", fields[3] + " is already held down. Release it first.");
        return;
    }
    Answer(fields, "");
}

void SendText(string[] fields)
{
    foreach (char character in fields[3])
        UnityEngine.InputSystem.InputSystem.QueueTextEvent(Device<UnityEngine.InputSystem.Keyboard>(), character);
    Answer(fields, "");
}

// The Input System adds up a frame's movement and scrolling, so they are no part of the state that is kept.
void QueueMouse(UnityEngine.Vector2 delta, UnityEngine.Vector2 scroll)
{
    var state = mouse;
    (state.delta, state.scroll) = (delta, scroll);
    UnityEngine.InputSystem.InputSystem.QueueStateEvent(Device<UnityEngine.InputSystem.Mouse>(), state);
}

void SetMouse(string[] fields)
{
    int button = int.Parse(fields[5], plain), before = mouse.buttons;
    var (from, to) = (mouse.position, Vector(fields, 3));
    mouse.position = to;
    mouse.buttons = (ushort)(IsRelease(fields) ? before & ~button : before | button);
    // A press that jumps to its place must not turn a camera.
    QueueMouse(button == 0 && from.x + from.y > 0 ? new UnityEngine.Vector2(to.x - from.x, to.y - from.y) : default, default);
    if (before != 0 || mouse.buttons != 0) UseUpFrame("mouse");
    Answer(fields, "");
}

void SetTouches(string[] fields)
{
    for (int index = 3; index < fields.Length; index += 4)
    {
        var (finger, phase) = (fields[index], fields[index + 1]);
        if (phase == "start") touchIds[finger] = ++lastTouchId;
        if (!touchIds.TryGetValue(finger, out int id)) continue;
        var state = new UnityEngine.InputSystem.LowLevel.TouchState { touchId = id, position = Vector(fields, index + 2), pressure = 1 };
        state.phase = phase == "start" ? UnityEngine.InputSystem.TouchPhase.Began
            : phase == "move" ? UnityEngine.InputSystem.TouchPhase.Moved : UnityEngine.InputSystem.TouchPhase.Ended;
        UnityEngine.InputSystem.InputSystem.QueueStateEvent(Device<UnityEngine.InputSystem.Touchscreen>(), state);
        if (phase == "end") touchIds.Remove(finger);
    }
    UseUpFrame("touch");
    Answer(fields, "");
}

void SetGamepad(string[] fields)
{
    UnityEngine.InputSystem.InputSystem.QueueStateEvent(Device<UnityEngine.InputSystem.Gamepad>(), new UnityEngine.InputSystem.LowLevel.GamepadState
    {
        buttons = uint.Parse(fields[3], plain),
        leftStick = Vector(fields, 4),
        rightStick = Vector(fields, 6),
        leftTrigger = Number(fields[8]),
        rightTrigger = Number(fields[9]),
    });
    UseUpFrame("gamepad");
    Answer(fields, "");
}

// Moves the mouse by a pixel, and answers once the game's own update has read that.
void Probe(string[] fields)
{
    var device = Device<UnityEngine.InputSystem.Mouse>();
    float x = mouse.position.x = mouse.position.x >= 1 ? mouse.position.x - 1 : 1;
    QueueMouse(default, default);
    UnityEngine.InputSystem.InputSystem.onAfterUpdate -= onAfterUpdate;
    onAfterUpdate = () => Guarded(() =>
    {
        if (UnityEngine.InputSystem.LowLevel.InputState.currentUpdateType == UnityEngine.InputSystem.LowLevel.InputUpdateType.Editor) return;
        if (device.added && device.position.ReadValue().x != x) return;
        UnityEngine.InputSystem.InputSystem.onAfterUpdate -= onAfterUpdate;
        Answer(fields, device.added ? 1 : 0);
    });
    UnityEngine.InputSystem.InputSystem.onAfterUpdate += onAfterUpdate;
}

void LetGo()
{
    UnityEngine.InputSystem.InputSystem.onAfterUpdate -= onAfterUpdate;
    keys.Clear();
    touchIds.Clear();
    mouse = default;
    GiveBackControl();
}

void Start()
{
    OnStop(LetGo);
    RemoveDevices();
    StartSteps();
    OnStep("key", fields => fields[3], SetKey);
    OnStep("characters", fields => "", SendText);
    OnStep("mouse", fields => "mouse", SetMouse);
    OnStep("turn", fields => "", fields =>
    {
        QueueMouse(Vector(fields, 3), Vector(fields, 5));
        Answer(fields, "");
    });
    OnStep("touches", fields => "touch", SetTouches);
    OnStep("gamepad", fields => "gamepad", SetGamepad);
    OnStep("probe_input", fields => "mouse", Probe);
    // Not a step, so that it does not wait for a pause to end. Only releases can be waiting, and it stands for them.
    On("rest", (fields, waited) =>
    {
        while (steps.Count > 0) Answer(steps.Dequeue().fields, "");
        LetGo();
        Answer(fields, "");
    });
    EveryTick(TakeSteps);
}
