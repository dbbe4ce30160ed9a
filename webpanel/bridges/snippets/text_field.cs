// webpanel text_field 1
// Types the text in Temp/webpanel-text.txt into the focused uGUI or TextMeshPro field, and deletes that file first.
// The answer is "text_field 1", at most one row of tab-separated fields, and "end". No row: no field has the focus.
//   taken  how many UTF-16 units the field took
string file = "Temp/webpanel-text.txt";
string text = System.IO.File.ReadAllText(file);
System.IO.File.Delete(file);
foreach (var field in UnityEngine.Resources.FindObjectsOfTypeAll<UnityEngine.Behaviour>())
{
    // By name, since a project may have neither package.
    var kind = field.GetType();
    while (kind != null && kind.FullName != "UnityEngine.UI.InputField" && kind.FullName != "TMPro.TMP_InputField")
        kind = kind.BaseType;
    if (kind == null || !field.isActiveAndEnabled) continue;
    System.Func<string, object> read = name => kind.GetProperty(name).GetValue(field, null);
    if (!(bool)read("isFocused")) continue;
    int taken = 0;
    foreach (char character in text)
    {
        // Typing over a selection may leave the text as it was, but not the selection.
        string before = read("text") + "\n" + read("selectionAnchorPosition") + "\n" + read("selectionFocusPosition");
        var press = new UnityEngine.Event { type = UnityEngine.EventType.KeyDown, character = character };
        kind.GetMethod("ProcessEvent").Invoke(field, new object[] { press });
        kind.GetMethod("ForceLabelUpdate").Invoke(field, null);
        if (before != read("text") + "\n" + read("selectionAnchorPosition") + "\n" + read("selectionFocusPosition")) taken++;
    }
    return "text_field 1\ntaken\t" + taken.ToString(System.Globalization.CultureInfo.InvariantCulture) + "\nend";
}
return "text_field 1\nend";
