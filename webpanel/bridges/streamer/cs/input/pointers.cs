// What an input module does with a pointer: hover, press, drag, drop and click.
var presses = new System.Collections.Generic.Dictionary<string, UnityEngine.EventSystems.PointerEventData>();
var hovered = new System.Collections.Generic.List<UnityEngine.GameObject>();

UnityEngine.EventSystems.PointerEventData PointerAt(UnityEngine.Vector2 position) =>
    Aim(new UnityEngine.EventSystems.PointerEventData(UnityEngine.EventSystems.EventSystem.current) { pointerId = -1, position = position }, position);

UnityEngine.EventSystems.PointerEventData Aim(UnityEngine.EventSystems.PointerEventData pointer, UnityEngine.Vector2 position)
{
    pointer.delta = new UnityEngine.Vector2(position.x - pointer.position.x, position.y - pointer.position.y);
    pointer.position = position;
    var found = new System.Collections.Generic.List<UnityEngine.EventSystems.RaycastResult>();
    if (UnityEngine.EventSystems.EventSystem.current != null) UnityEngine.EventSystems.EventSystem.current.RaycastAll(pointer, found);
    pointer.pointerCurrentRaycast = found.Find(result => result.gameObject != null);
    return pointer;
}

void Hover(UnityEngine.EventSystems.PointerEventData pointer)
{
    var under = new System.Collections.Generic.List<UnityEngine.GameObject>();
    pointer.pointerEnter = pointer.pointerCurrentRaycast.gameObject;
    for (var part = pointer.pointerEnter == null ? null : pointer.pointerEnter.transform; part != null; part = part.parent)
        under.Add(part.gameObject);
    foreach (var left in hovered)
        if (left != null && !under.Contains(left))
            UnityEngine.EventSystems.ExecuteEvents.Execute(left, pointer, UnityEngine.EventSystems.ExecuteEvents.pointerExitHandler);
    foreach (var entered in under)
        if (!hovered.Contains(entered))
            UnityEngine.EventSystems.ExecuteEvents.Execute(entered, pointer, UnityEngine.EventSystems.ExecuteEvents.pointerEnterHandler);
    hovered = under;
}

void Press(UnityEngine.EventSystems.PointerEventData pointer)
{
    var (events, under) = (UnityEngine.EventSystems.EventSystem.current, pointer.pointerCurrentRaycast.gameObject);
    (pointer.pressPosition, pointer.pointerPressRaycast) = (pointer.position, pointer.pointerCurrentRaycast);
    (pointer.eligibleForClick, pointer.useDragThreshold, pointer.rawPointerPress) = (true, true, under);
    (pointer.clickCount, pointer.clickTime) = (1, UnityEngine.Time.unscaledTime);
    if (UnityEngine.EventSystems.ExecuteEvents.GetEventHandler<UnityEngine.EventSystems.ISelectHandler>(under) != events.currentSelectedGameObject)
        events.SetSelectedGameObject(null, pointer);
    var pressed = UnityEngine.EventSystems.ExecuteEvents.ExecuteHierarchy(under, pointer, UnityEngine.EventSystems.ExecuteEvents.pointerDownHandler);
    pointer.pointerClick = UnityEngine.EventSystems.ExecuteEvents.GetEventHandler<UnityEngine.EventSystems.IPointerClickHandler>(under);
    pointer.pointerPress = pressed != null ? pressed : pointer.pointerClick;
    pointer.pointerDrag = UnityEngine.EventSystems.ExecuteEvents.GetEventHandler<UnityEngine.EventSystems.IDragHandler>(under);
    UnityEngine.EventSystems.ExecuteEvents.Execute(pointer.pointerDrag, pointer, UnityEngine.EventSystems.ExecuteEvents.initializePotentialDrag);
}

void Drag(UnityEngine.EventSystems.PointerEventData pointer)
{
    var events = UnityEngine.EventSystems.EventSystem.current;
    if (pointer.pointerDrag == null || events == null || (pointer.delta.x == 0 && pointer.delta.y == 0)) return;
    if (!pointer.dragging)
    {
        float x = pointer.position.x - pointer.pressPosition.x, y = pointer.position.y - pointer.pressPosition.y;
        if (pointer.useDragThreshold && x * x + y * y < events.pixelDragThreshold * events.pixelDragThreshold) return;
        UnityEngine.EventSystems.ExecuteEvents.Execute(pointer.pointerDrag, pointer, UnityEngine.EventSystems.ExecuteEvents.beginDragHandler);
        pointer.dragging = true;
        // A button in a list that is being scrolled is not clicked.
        if (pointer.pointerPress != pointer.pointerDrag)
        {
            UnityEngine.EventSystems.ExecuteEvents.Execute(pointer.pointerPress, pointer, UnityEngine.EventSystems.ExecuteEvents.pointerUpHandler);
            (pointer.eligibleForClick, pointer.pointerPress, pointer.rawPointerPress) = (false, null, null);
        }
    }
    UnityEngine.EventSystems.ExecuteEvents.Execute(pointer.pointerDrag, pointer, UnityEngine.EventSystems.ExecuteEvents.dragHandler);
}

// With nothing under the pointer, it neither clicks nor drops.
void Release(UnityEngine.EventSystems.PointerEventData pointer)
{
    var under = pointer.pointerCurrentRaycast.gameObject;
    UnityEngine.EventSystems.ExecuteEvents.Execute(pointer.pointerPress, pointer, UnityEngine.EventSystems.ExecuteEvents.pointerUpHandler);
    if (pointer.eligibleForClick
        && pointer.pointerClick == UnityEngine.EventSystems.ExecuteEvents.GetEventHandler<UnityEngine.EventSystems.IPointerClickHandler>(under))
        UnityEngine.EventSystems.ExecuteEvents.Execute(pointer.pointerClick, pointer, UnityEngine.EventSystems.ExecuteEvents.pointerClickHandler);
    if (!pointer.dragging) return;
    UnityEngine.EventSystems.ExecuteEvents.ExecuteHierarchy(under, pointer, UnityEngine.EventSystems.ExecuteEvents.dropHandler);
    UnityEngine.EventSystems.ExecuteEvents.Execute(pointer.pointerDrag, pointer, UnityEngine.EventSystems.ExecuteEvents.endDragHandler);
}

void AbandonPointers()
{
    foreach (var pointer in presses.Values)
    {
        (pointer.pointerCurrentRaycast, pointer.eligibleForClick) = (default, false);
        Release(pointer);
    }
    presses.Clear();
    Hover(new UnityEngine.EventSystems.PointerEventData(UnityEngine.EventSystems.EventSystem.current));
}
