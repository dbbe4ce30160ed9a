// Rays from the main camera at 3D and 2D colliders. A project may have either physics module, or neither.
var solidHit = TypeNamed("UnityEngine.RaycastHit");
var castSolid = solidHit == null ? null : TypeNamed("UnityEngine.Physics")?.GetMethod(
    "Raycast", new System.Type[] { typeof(UnityEngine.Ray), solidHit.MakeByRefType(), typeof(float) });
var castFlat = TypeNamed("UnityEngine.Physics2D")?.GetMethod("GetRayIntersection", new System.Type[] { typeof(UnityEngine.Ray), typeof(float) });
object[] solidArguments = new object[3], flatArguments = new object[2];

(UnityEngine.Transform thing, float distance) ColliderAt(UnityEngine.Camera lens, UnityEngine.Vector3 pixel)
{
    if (lens == null || lens.targetTexture != null || !lens.pixelRect.Contains(pixel)) return default;
    UnityEngine.Transform thing = null;
    // The corners of the far plane are further off than its middle.
    float reach = (lens.farClipPlane - lens.nearClipPlane) * (lens.orthographic ? 1 : 2);
    void Take(object hit)
    {
        // The hit's own transform would be its rigidbody's.
        if (Read(hit, "collider") is UnityEngine.Component collider && collider != null) (thing, reach) = (collider.transform, Number(hit, "distance"));
    }

    solidArguments[0] = flatArguments[0] = lens.ScreenPointToRay(pixel);
    solidArguments[2] = reach;
    if (castSolid?.Invoke(null, solidArguments) is true) Take(solidArguments[1]);
    flatArguments[1] = reach;
    Take(castFlat?.Invoke(null, flatArguments));
    return (thing, reach);
}

// Each cell gets the collider under its middle, and each collider its row and its least distance.
System.Collections.Generic.IEnumerable<string> FindColliders(
    System.Collections.Generic.Dictionary<UnityEngine.Transform, (string row, float distance)> struck,
    UnityEngine.Transform[] cells, int columns, UnityEngine.Rect window, int height)
{
    var lens = UnityEngine.Camera.main;
    float across = (window.xMax - window.xMin) / columns, down = (window.yMax - window.yMin) * columns / cells.Length;
    for (int cell = 0; cell < cells.Length; cell++)
    {
        yield return null;
        var (thing, distance) = ColliderAt(lens, new UnityEngine.Vector3(
            window.xMin + (cell % columns + 0.5f) * across, height - window.yMin - (cell / columns + 0.5f) * down, 0));
        if (thing == null) continue;
        cells[cell] = thing;
        if (struck.TryGetValue(thing, out var known)) struck[thing] = (known.row, System.Math.Min(known.distance, distance));
        else struck[thing] = ("collider\t" + Field(UnityEngine.LayerMask.LayerToName(thing.gameObject.layer)) + "\t" + ObjectFields(thing), distance);
    }
}
