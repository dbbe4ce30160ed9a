// Types into the focused uGUI or TextMeshPro field. Gives how many UTF-16 units it took, or -1 when no field has the focus.
int TypeIntoField(string text)
{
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
        return taken;
    }
    return -1;
}
