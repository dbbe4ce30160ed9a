// uGUI's events and typing, for the UI that hears no device. input.py lists the fields.
bool wasDeaf = false;
int wokenInFrame = -1;
UnityEngine.Vector2 lastPosition = default;

// StandaloneInputModule reads the legacy Input Manager, and nothing at all in the background.
bool IsDeaf()
{
    var events = UnityEngine.EventSystems.EventSystem.current;
    if (events == null) return false;
    // By name, since a project may not have that package.
    for (var kind = events.currentInputModule?.GetType(); kind != null; kind = kind.BaseType)
        if (kind.FullName == "UnityEngine.InputSystem.UI.InputSystemUIInputModule") return false;
    return true;
}

string PathOf(UnityEngine.Transform part) => part.parent == null ? part.name : PathOf(part.parent) + "/" + part.name;

void PressUi(string[] fields)
{
    var (name, isFinger) = (fields[3], char.IsDigit(fields[3][0]));
    var pointer = PointerAt(Vector(fields, 4));
    var under = pointer.pointerCurrentRaycast.gameObject;
    if (under == null || presses.ContainsKey(name))
    {
        // As a press beside a field does, this takes its focus.
        if (under == null && IsDeaf()) UnityEngine.EventSystems.EventSystem.current.SetSelectedGameObject(null, pointer);
        Answer(fields, "");
        return;
    }
    var handler = UnityEngine.EventSystems.ExecuteEvents.GetEventHandler<UnityEngine.EventSystems.IEventSystemHandler>(under);
    string path = PathOf((handler != null ? handler : under).transform);
    // First, since the game may take long over it.
    Answer(fields, path.Length > 1000 ? path.Substring(0, 1000) : path);
    int button = System.Math.Max(0, System.Array.IndexOf(new[] { "left", "right", "middle" }, name));
    pointer.button = (UnityEngine.EventSystems.PointerEventData.InputButton)button;
    pointer.pointerId = isFinger ? int.Parse(name, plain) : -1 - button;
    presses[name] = pointer;
    lastPosition = pointer.position;
    UseUpFrame(name);
    Hover(pointer);
    Press(pointer);
}

void MoveUi(string[] fields)
{
    Answer(fields, "");
    lastPosition = Vector(fields, 4);
    if (!presses.TryGetValue(fields[3], out var pointer))
    {
        if (!IsRelease(fields)) Hover(PointerAt(lastPosition));
        return;
    }
    Hover(Aim(pointer, lastPosition));
    Drag(pointer);
    if (!IsRelease(fields)) return;
    presses.Remove(fields[3]);
    UseUpFrame(fields[3]);
    Release(pointer);
    // A finger that is lifted is over nothing, and neither is our mouse where the UI follows another.
    if (pointer.pointerId >= 0 || !IsDeaf()) Hover(new UnityEngine.EventSystems.PointerEventData(UnityEngine.EventSystems.EventSystem.current));
}

void ScrollUi(string[] fields)
{
    Answer(fields, "");
    var pointer = PointerAt(lastPosition);
    pointer.scrollDelta = Vector(fields, 3);
    UnityEngine.EventSystems.ExecuteEvents.ExecuteHierarchy(
        pointer.pointerCurrentRaycast.gameObject, pointer, UnityEngine.EventSystems.ExecuteEvents.scrollHandler);
}

void TypeText(string[] fields)
{
    try { Answer(fields, TypeIntoField(fields[3])); }
    catch (System.Reflection.TargetInvocationException) { Answer(fields, "threw"); }
}

// uGUI discards a point beyond Screen.width, which is the game's only inside the game loop.
System.Collections.IEnumerator InNextFrame()
{
    yield return null;
    Guarded(TakeSteps);
}

void Tick()
{
    if (IsDeaf() != wasDeaf) Send("ui_deaf", (wasDeaf = !wasDeaf) ? 1 : 0);
    var events = UnityEngine.EventSystems.EventSystem.current;
    if (events == null || !events.isActiveAndEnabled) TakeSteps();
    else if (steps.Count > 0 && wokenInFrame != UnityEngine.Time.frameCount)
    {
        wokenInFrame = UnityEngine.Time.frameCount;
        events.StartCoroutine(InNextFrame());
    }
}

void Start()
{
    OnStop(AbandonPointers);
    StartSteps();
    OnStep("ui_press", fields => fields[3], PressUi);
    OnStep("ui_move", fields => fields[3], MoveUi);
    OnStep("ui_scroll", fields => "", ScrollUi);
    OnStep("ui_text", fields => "", TypeText);
    EveryTick(Tick);
    Tick();
}
