// webpanel survey 1
// A method body that changes nothing. Names are qualified, as each bridge imports different namespaces,
// and uGUI is known by name only, as a project need not have that package.
// The answer is "survey 1", these rows of tab-separated fields, and "end". Pixels count from the top left.
//   view      width, height
//   ui        left, top, width, height, click or drag, object (frontmost first)
//   collider  layer, object (nearest first, numbered from 1)
//   grid      columns, rows, two hex digits for each cell: a collider's number, or 00
//   omitted   how many ui and collider rows did not fit
// An object is three fields: its path, its instance id, and how many slashes its own name holds.
var plain = System.Globalization.CultureInfo.InvariantCulture;
int columns = 64, rows = 36;
// With the grid's 4,608 characters, these keep the answer under unity-cli's 16,384.
int endOfUi = 7000, endOfColliders = 11600;
int omitted = 0;

// Screen.width can be another window's outside the game loop.
var view = UnityEditor.Handles.GetMainGameViewSize();
int width = System.Math.Max(1, (int)System.Math.Round(view.x));
int height = System.Math.Max(1, (int)System.Math.Round(view.y));
var text = new System.Text.StringBuilder("survey 1\n");
text.Append(string.Format(plain, "view\t{0}\t{1}\n", width, height));

System.Func<string, string> field = words => words.Replace('\t', ' ').Replace('\n', ' ').Replace('\r', ' ');
// From 6000.5, naming GetInstanceID does not compile, and an id is a 64-bit EntityId.
var getId = typeof(UnityEngine.Object).GetMethod("GetInstanceID");
var retired = getId == null ? null : System.Attribute.GetCustomAttribute(getId, typeof(System.ObsoleteAttribute));
if (getId == null || (retired != null && ((System.ObsoleteAttribute)retired).IsError))
    getId = typeof(UnityEngine.Object).GetMethod("GetEntityId");
var toNumber = getId == null ? null : getId.ReturnType.GetMethod("ToULong", new System.Type[] { getId.ReturnType });
System.Func<UnityEngine.Object, string> idOf = unityObject =>
{
    object id = getId == null ? null : getId.Invoke(unityObject, null);
    if (toNumber != null) id = unchecked((long)(ulong)toNumber.Invoke(null, new object[] { id }));
    return id is int || id is long ? System.Convert.ToString(id, plain) : "";
};
System.Func<UnityEngine.Transform, string> describe = leaf =>
{
    string path = leaf.name;
    for (var above = leaf.parent; above != null; above = above.parent) path = above.name + "/" + path;
    return string.Format(plain, "{0}\t{1}\t{2}", field(path), idOf(leaf.gameObject), leaf.name.Split('/').Length - 1);
};
System.Func<System.Type, string, bool> descends = (type, name) =>
{
    for (; type != null; type = type.BaseType) if (type.FullName == name) return true;
    return false;
};
System.Func<System.Type, string, bool> handles = (type, name) =>
    type.GetInterface("UnityEngine.EventSystems.I" + name + "Handler") != null;

// Each is its place in the drawing order, and its row. No tuple class: up to 6000.2, ExCSS.Unity.dll declares them too.
var widgets = new System.Collections.Generic.List<System.Collections.Generic.KeyValuePair<int[], string>>();
var corners = new UnityEngine.Vector3[4];
// Unlike the FindObjects methods, this is obsolete in no version. It lists prefab assets too, which are never active.
foreach (var root in UnityEngine.Resources.FindObjectsOfTypeAll<UnityEngine.Canvas>())
{
    if (!root.isActiveAndEnabled || !root.isRootCanvas || root.targetDisplay != 0) continue;
    if (root.renderMode == UnityEngine.RenderMode.WorldSpace) continue;
    if (UnityEditor.SceneManagement.EditorSceneManager.IsPreviewSceneObject(root)) continue;
    // A camera canvas with no camera is drawn as an overlay.
    var eye = root.renderMode == UnityEngine.RenderMode.ScreenSpaceOverlay ? null : root.worldCamera;

    System.Func<UnityEngine.RectTransform, UnityEngine.Rect, UnityEngine.Rect> areaOf = (box, within) =>
    {
        box.GetWorldCorners(corners);
        float xMin = float.MaxValue, yMin = float.MaxValue, xMax = float.MinValue, yMax = float.MinValue;
        foreach (var corner in corners)
        {
            var onScreen = eye == null ? corner : eye.WorldToScreenPoint(corner);
            xMin = System.Math.Min(xMin, onScreen.x);
            yMin = System.Math.Min(yMin, onScreen.y);
            xMax = System.Math.Max(xMax, onScreen.x);
            yMax = System.Math.Max(yMax, onScreen.y);
        }
        return UnityEngine.Rect.MinMaxRect(
            System.Math.Max(xMin, within.xMin), System.Math.Max(yMin, within.yMin),
            System.Math.Min(xMax, within.xMax), System.Math.Min(yMax, within.yMax));
    };

    System.Action<UnityEngine.Transform, UnityEngine.Canvas, UnityEngine.Rect, bool, bool> visit = null;
    visit = (node, sorter, clip, listens, passes) =>
    {
        if (!node.gameObject.activeInHierarchy) return;
        bool clicks = false, drags = false, masks = false, disabled = false, hasCanvas = false, hasRaycaster = false;
        foreach (var part in node.GetComponents<UnityEngine.Behaviour>())
        {
            if (part == null) continue; // a missing script
            var canvas = part as UnityEngine.Canvas;
            if (canvas != null)
            {
                if (!canvas.enabled) return;
                hasCanvas = true;
                if (canvas.overrideSorting) sorter = canvas;
            }
            if (!part.enabled) continue;
            var group = part as UnityEngine.CanvasGroup;
            if (group != null) passes = !group.blocksRaycasts || (passes && !group.ignoreParentGroups);
            var kind = part.GetType();
            hasRaycaster |= descends(kind, "UnityEngine.UI.GraphicRaycaster");
            masks |= descends(kind, "UnityEngine.UI.Mask") || descends(kind, "UnityEngine.UI.RectMask2D");
            clicks |= handles(kind, "PointerClick") || handles(kind, "PointerDown") || handles(kind, "Drop");
            // A text field drags only to select, and an EventTrigger has every handler whatever it listens for.
            drags |= handles(kind, "Drag") && !kind.Name.EndsWith("InputField") && kind.Name != "EventTrigger";
            if (descends(kind, "UnityEngine.UI.Selectable"))
                disabled |= !(bool)kind.GetMethod("IsInteractable", System.Type.EmptyTypes).Invoke(part, null);
        }
        if (hasCanvas) listens = hasRaycaster;

        var shape = node as UnityEngine.RectTransform;
        bool interactive = (clicks || drags) && listens && !passes && !disabled;
        if (shape != null && (interactive || masks))
        {
            var area = areaOf(shape, clip);
            if (masks) clip = area;
            if (interactive && area.xMax - area.xMin >= 1 && area.yMax - area.yMin >= 1)
            {
                int layer = UnityEngine.SortingLayer.GetLayerValueFromID(sorter.sortingLayerID);
                var order = new int[] { eye == null ? 1 : 0, eye == null ? 0 : layer, sorter.sortingOrder, widgets.Count };
                widgets.Add(new System.Collections.Generic.KeyValuePair<int[], string>(order, string.Format(
                    plain, "ui\t{0}\t{1}\t{2}\t{3}\t{4}\t{5}\n", (int)area.xMin, (int)(height - area.yMax),
                    (int)(area.xMax - area.xMin), (int)(area.yMax - area.yMin), drags ? "drag" : "click", describe(node))));
            }
        }
        for (int child = 0; child < node.childCount; child++) visit(node.GetChild(child), sorter, clip, listens, passes);
    };
    visit(root.transform, root, UnityEngine.Rect.MinMaxRect(0, 0, width, height), false, false);
}
widgets.Sort((one, other) => System.Collections.StructuralComparisons.StructuralComparer.Compare(other.Key, one.Key));
foreach (var widget in widgets)
{
    if (text.Length + widget.Value.Length <= endOfUi) text.Append(widget.Value);
    else omitted++;
}

var cells = new UnityEngine.Transform[columns * rows];
var nearest = new System.Collections.Generic.Dictionary<UnityEngine.Transform, float>();
var lens = UnityEngine.Camera.main;
// There is no telling where a camera's own texture is shown.
if (lens != null && lens.targetTexture == null)
{
    var drawn = lens.pixelRect;
    for (int cell = 0; cell < cells.Length; cell++)
    {
        var pixel = new UnityEngine.Vector3(
            (cell % columns + 0.5f) * width / columns, height - (cell / columns + 0.5f) * height / rows, 0);
        if (!drawn.Contains(pixel)) continue;
        var ray = lens.ScreenPointToRay(pixel);
        float reach = lens.farClipPlane - lens.nearClipPlane;
        if (!lens.orthographic) reach *= 2; // the corners of the far plane are further off than its middle
        UnityEngine.RaycastHit solid;
        if (UnityEngine.Physics.Raycast(ray, out solid, reach))
        {
            // The hit's own transform would be its rigidbody's.
            cells[cell] = solid.collider.transform;
            reach = solid.distance;
        }
        var flat = UnityEngine.Physics2D.GetRayIntersection(ray, reach);
        if (flat.collider != null)
        {
            cells[cell] = flat.collider.transform;
            reach = flat.distance;
        }
        float known;
        if (cells[cell] != null && (!nearest.TryGetValue(cells[cell], out known) || reach < known))
            nearest[cells[cell]] = reach;
    }
}
var struck = new System.Collections.Generic.List<UnityEngine.Transform>(nearest.Keys);
struck.Sort((one, other) => nearest[one].CompareTo(nearest[other]));
var numbers = new System.Collections.Generic.Dictionary<UnityEngine.Transform, int>();
foreach (var thing in struck)
{
    string row = "collider\t" + field(UnityEngine.LayerMask.LayerToName(thing.gameObject.layer)) + "\t" + describe(thing) + "\n";
    if (numbers.Count < 255 && text.Length + row.Length <= endOfColliders)
    {
        text.Append(row);
        numbers.Add(thing, numbers.Count + 1);
    }
    else omitted++;
}
text.Append(string.Format(plain, "grid\t{0}\t{1}\t", columns, rows));
foreach (var owner in cells)
{
    int number = 0;
    if (owner != null) numbers.TryGetValue(owner, out number);
    text.Append(number.ToString("x2", plain));
}
return text.Append(string.Format(plain, "\nomitted\t{0}\nend", omitted)).ToString();
