// The survey changes nothing. Its answer is "survey 1", these rows of tab-separated fields, and "end".
//   view      width, height
//   ui        left, top, width, height, click or drag or label, object, element, text (frontmost first)
//   collider  layer, object, distance (nearest first, numbered from 1)
//   grid      columns, rows, two hex digits for each cell: a collider's number, or 00
//   omitted   how many ui and collider rows did not fit
// Pixels count from the top left. An object is its path, its instance id, and how many slashes its own name holds.

// It yields null after each small step, and then the answer, of at most `room` characters.
// Given a point, in fractions of the view, it surveys that one pixel.
System.Collections.Generic.IEnumerable<string> Survey(int room, (double x, double y)? point)
{
    // Screen.width can be another window's outside the game loop.
    var view = UnityEditor.Handles.GetMainGameViewSize();
    int width = System.Math.Max(1, (int)System.Math.Round(view.x)), height = System.Math.Max(1, (int)System.Math.Round(view.y));
    var (window, columns, rows) = (UnityEngine.Rect.MinMaxRect(0, 0, width, height), 64, 36);
    if (point.HasValue)
    {
        int x = System.Math.Min((int)(point.Value.x * width), width - 1), y = System.Math.Min((int)(point.Value.y * height), height - 1);
        (window, columns, rows) = (UnityEngine.Rect.MinMaxRect(x, y, x + 1, y + 1), 1, 1);
    }

    var widgets = new System.Collections.Generic.List<(float[] order, string use, System.Text.StringBuilder row)>();
    var struck = new System.Collections.Generic.Dictionary<UnityEngine.Transform, (string row, float distance)>();
    var cells = new UnityEngine.Transform[columns * rows];
    foreach (var step in FindOnCanvases(widgets, window, height)) yield return step;
    foreach (var step in FindOnPanels(widgets, window, width, height)) yield return step;
    foreach (var step in FindColliders(struck, cells, columns, window, height)) yield return step;

    var text = new System.Text.StringBuilder().AppendFormat(plain, "survey 1\nview\t{0}\t{1}\n", width, height);
    int omitted = 0, end = room - 2 * cells.Length - 100;
    bool Fits(string row, int limit)
    {
        bool fits = text.Length + row.Length < limit;
        if (fits) text.Append(row).Append('\n');
        else omitted++;
        return fits;
    }

    // Controls leave room for colliders, and labels get what is left.
    widgets.Sort((one, other) =>
    {
        int place = 0;
        while (place < one.order.Length - 1 && one.order[place] == other.order[place]) place++;
        return other.order[place].CompareTo(one.order[place]);
    });
    yield return null;
    foreach (var widget in widgets) if (widget.use != "label") Fits(widget.row.ToString(), end * 3 / 5);
    var nearestFirst = new System.Collections.Generic.List<UnityEngine.Transform>(struck.Keys);
    nearestFirst.Sort((one, other) => struck[one].distance.CompareTo(struck[other].distance));
    var numbers = new System.Collections.Generic.Dictionary<UnityEngine.Transform, int>();
    foreach (var thing in nearestFirst)
        if (Fits(string.Format(plain, "{0}\t{1:0.##}", struck[thing].row, struck[thing].distance), numbers.Count < 255 ? end : 0))
            numbers.Add(thing, numbers.Count + 1);
    foreach (var widget in widgets) if (widget.use == "label") Fits(widget.row.ToString(), end);
    yield return null;

    text.AppendFormat(plain, "grid\t{0}\t{1}\t", columns, rows);
    foreach (var owner in cells)
    {
        // Not Unity's own comparison, by which a collider that has since been destroyed is null too.
        int number = 0;
        if (!(owner is null)) numbers.TryGetValue(owner, out number);
        text.Append("0123456789abcdef"[number / 16]).Append("0123456789abcdef"[number % 16]);
    }
    yield return text.AppendFormat(plain, "\nomitted\t{0}\nend", omitted).ToString();
}

string AllAtOnce(System.Collections.Generic.IEnumerable<string> survey)
{
    string last = null;
    foreach (var step in survey) last = step;
    return last;
}
