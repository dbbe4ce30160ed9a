// uGUI on overlay, camera and world-space canvases, and TextMeshPro's text in the world.
var corners = new UnityEngine.Vector3[4];

// There is no telling where a camera's own texture is shown.
bool Sees(UnityEngine.Camera eye, UnityEngine.Component thing) =>
    eye != null && eye.targetTexture == null && (eye.cullingMask >> thing.gameObject.layer & 1) == 1;

float DepthOf(UnityEngine.Component thing, UnityEngine.Camera eye) => eye.WorldToScreenPoint(thing.transform.position).z;

// Empty for what reaches behind the camera.
UnityEngine.Rect AreaOf(UnityEngine.RectTransform box, UnityEngine.Camera eye, int height)
{
    box.GetWorldCorners(corners);
    float xMin = float.MaxValue, yMin = float.MaxValue, xMax = float.MinValue, yMax = float.MinValue;
    foreach (var corner in corners)
    {
        var onScreen = eye == null ? corner : eye.WorldToScreenPoint(corner);
        if (eye != null && onScreen.z <= 0) return default;
        xMin = System.Math.Min(xMin, onScreen.x);
        yMin = System.Math.Min(yMin, height - onScreen.y);
        xMax = System.Math.Max(xMax, onScreen.x);
        yMax = System.Math.Max(yMax, height - onScreen.y);
    }
    return UnityEngine.Rect.MinMaxRect(xMin, yMin, xMax, yMax);
}

System.Collections.Generic.IEnumerable<string> FindOnCanvases(
    System.Collections.Generic.List<(float[] order, string use, System.Text.StringBuilder row)> widgets, UnityEngine.Rect window, int height)
{
    // Each node waits with what it inherits.
    var waiting = new System.Collections.Generic.Stack<(UnityEngine.Transform, float[], UnityEngine.Rect, bool, bool, bool, System.Text.StringBuilder)>();
    foreach (var root in ActiveComponents("UnityEngine.Canvas"))
    {
        if (!(Read(root, "isRootCanvas") is true) || Number(root, "targetDisplay") != 0) continue;
        string mode = Read(root, "renderMode")?.ToString();
        // With no camera, a camera canvas is drawn as an overlay, and a world-space one is clicked through the main camera.
        var eye = mode == "ScreenSpaceOverlay" ? null : Read(root, "worldCamera") as UnityEngine.Camera;
        if (mode == "WorldSpace" && eye == null) eye = UnityEngine.Camera.main;
        if ((mode == "WorldSpace" || eye != null) && !Sees(eye, root)) continue;
        float depth = eye == null ? 0 : DepthOf(root, eye);

        waiting.Push((root.transform, null, window, false, false, false, null));
        while (waiting.Count > 0)
        {
            yield return null;
            var (node, order, clip, listens, passes, faded, control) = waiting.Pop();
            if (node == null || !node.gameObject.activeInHierarchy) continue;
            bool clicks = false, drags = false, masks = false, disabled = false, hidden = false, hasCanvas = false, hasRaycaster = false;
            object label = null;
            foreach (var part in node.GetComponents<UnityEngine.Behaviour>())
            {
                if (part == null) continue; // a missing script
                if (Is(part, "UnityEngine.Canvas"))
                {
                    hasCanvas = true;
                    hidden = !part.enabled;
                    int layer = eye == null ? 0 : UnityEngine.SortingLayer.GetLayerValueFromID(Read(part, "sortingLayerID") as int? ?? 0);
                    if (order == null || Read(part, "overrideSorting") is true)
                        order = new float[] { eye == null ? 1 : 0, layer, Number(part, "sortingOrder"), -depth };
                }
                if (!part.enabled) continue;
                if (Is(part, "UnityEngine.CanvasGroup"))
                {
                    bool inherits = Read(part, "ignoreParentGroups") is false;
                    passes = Read(part, "blocksRaycasts") is false || (passes && inherits);
                    faded = Read(part, "alpha") is 0f || (faded && inherits);
                }
                hasRaycaster |= Is(part, "UnityEngine.UI.GraphicRaycaster");
                masks |= Is(part, "UnityEngine.UI.Mask") || Is(part, "UnityEngine.UI.RectMask2D");
                clicks |= Is(part, "UnityEngine.EventSystems.IPointerClickHandler") || Is(part, "UnityEngine.EventSystems.IPointerDownHandler")
                    || Is(part, "UnityEngine.EventSystems.IDropHandler");
                // A text field drags only to select, and an EventTrigger has every handler whatever it listens for.
                drags |= Is(part, "UnityEngine.EventSystems.IDragHandler") && !Is(part, "UnityEngine.UI.InputField")
                    && !Is(part, "TMPro.TMP_InputField") && !Is(part, "UnityEngine.EventSystems.EventTrigger");
                disabled |= Is(part, "UnityEngine.UI.Selectable") && Read(part, "IsInteractable") is false;
                if (Is(part, "UnityEngine.UI.Text") || Is(part, "TMPro.TMP_Text")) label = part;
            }
            if (hidden || order == null) continue;
            if (hasCanvas) listens = hasRaycaster;

            bool interactive = (clicks || drags) && listens && !passes && !disabled;
            if (node is UnityEngine.RectTransform box && (interactive || masks || label != null))
            {
                var area = Overlap(AreaOf(box, eye, height), clip);
                if (masks) clip = area;
                var row = interactive && Shows(area) ? AddWidget(widgets, order, area, drags ? "drag" : "click", node, "") : null;
                // What only drags is a list or a window, and is not named by what it holds.
                if (interactive) control = clicks ? row : null;
                if (label != null && !faded) AddLabel(widgets, order, area, label, node, "", control);
            }
            for (int child = node.childCount - 1; child >= 0; child--)
                waiting.Push((node.GetChild(child), order, clip, listens, passes, faded, control));
        }
    }

    foreach (var sign in ActiveComponents("TMPro.TextMeshPro"))
    {
        var eye = UnityEngine.Camera.main;
        if (Read(sign, "enabled") is true && Sees(eye, sign) && sign.transform is UnityEngine.RectTransform box)
            AddLabel(widgets, new float[] { 0, 0, 0, -DepthOf(sign, eye) }, Overlap(AreaOf(box, eye, height), window), sign, box, "", null);
        yield return null;
    }
}
