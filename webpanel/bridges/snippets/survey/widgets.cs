// What canvases and panels have in common: a row for each control or label, and its place in the drawing order.
// A list of them is filled as the survey goes, so that an object may be destroyed once it has been seen.
const int LongestText = 200;
const string Markup = @"</?(a|align|alpha|b|br|color|font|gradient|i|link|mark|material|quad|s|size|sprite|style|sub|sup|u)([= ][^<>]*)?>";

UnityEngine.Rect Overlap(UnityEngine.Rect one, UnityEngine.Rect other) => UnityEngine.Rect.MinMaxRect(
    System.Math.Max(one.xMin, other.xMin), System.Math.Max(one.yMin, other.yMin),
    System.Math.Min(one.xMax, other.xMax), System.Math.Min(one.yMax, other.yMax));

bool Shows(UnityEngine.Rect area) => area.xMax - area.xMin >= 1 && area.yMax - area.yMin >= 1;

// The words as they are drawn, by uGUI, TextMeshPro or UI Toolkit.
string TextOf(object label)
{
    var words = (Read(label, "GetParsedText") ?? Read(label, "text")) as string ?? "";
    bool isLong = words.Length > 10 * LongestText;
    if (isLong) words = words.Substring(0, 10 * LongestText);
    if (Read(label, "supportRichText") is true || Read(label, "enableRichText") is true)
        words = System.Text.RegularExpressions.Regex.Replace(words, Markup, "");
    // An empty TextMeshPro field holds a space of no width.
    words = Field(words).Replace("\u200B", "").Trim();
    int kept = System.Math.Min(words.Length, LongestText);
    if (kept == words.Length && !isLong) return words;
    return words.Substring(0, kept > 0 && char.IsHighSurrogate(words[kept - 1]) ? kept - 1 : kept) + "\u2026";
}

// The row ends with its text, which is left for a label to fill in.
System.Text.StringBuilder AddWidget(
    System.Collections.Generic.List<(float[] order, string use, System.Text.StringBuilder row)> widgets,
    float[] order, UnityEngine.Rect area, string use, UnityEngine.Transform node, string element)
{
    var row = new System.Text.StringBuilder().AppendFormat(plain, "ui\t{0}\t{1}\t{2}\t{3}\t{4}\t{5}\t{6}\t",
        (int)area.xMin, (int)area.yMin, (int)(area.xMax - area.xMin), (int)(area.yMax - area.yMin), use, ObjectFields(node), Field(element));
    widgets.Add((new float[] { order[0], order[1], order[2], order[3], widgets.Count }, use, row));
    return row;
}

// A control takes the words of its first label. Any other label is a row of its own.
void AddLabel(
    System.Collections.Generic.List<(float[] order, string use, System.Text.StringBuilder row)> widgets,
    float[] order, UnityEngine.Rect area, object label, UnityEngine.Transform node, string element, System.Text.StringBuilder control)
{
    if (control != null && control[control.Length - 1] == '\t') control.Append(TextOf(label));
    else if (Shows(area) && TextOf(label) is string words && words != "") AddWidget(widgets, order, area, "label", node, element).Append(words);
}
