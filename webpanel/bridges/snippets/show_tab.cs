// webpanel show_tab 1
// A method body that brings the Game tab in front of the others in its dock. It answers in the rows of tab.cs.
var view = (UnityEditor.EditorWindow)typeof(UnityEditor.EditorWindow).Assembly.GetType("UnityEditor.PlayModeView", true)
    .GetMethod("GetMainPlayModeView", System.Reflection.BindingFlags.Static | System.Reflection.BindingFlags.NonPublic)
    .Invoke(null, null);
if (view != null && !view.hasFocus)
{
    var selected = System.Array.FindAll(
        UnityEngine.Resources.FindObjectsOfTypeAll<UnityEditor.EditorWindow>(), window => window.hasFocus);
    // Focus() could raise Unity over the browser.
    view.ShowTab();
    var covered = System.Array.Find(selected, window => !window.hasFocus);
    System.Action<UnityEditor.PlayModeStateChange> putBack = null;
    putBack = change =>
    {
        if (change != UnityEditor.PlayModeStateChange.EnteredEditMode) return;
        UnityEditor.EditorApplication.playModeStateChanged -= putBack;
        // Unless somebody has chosen another tab since.
        if (covered != null && view != null && view.hasFocus) covered.ShowTab();
    };
    if (UnityEditor.EditorApplication.isPlaying) UnityEditor.EditorApplication.playModeStateChanged += putBack;
}
return "show_tab 1\ntab\t" + (view == null ? "closed" : view.hasFocus ? "shown" : "hidden")
    + "\norigin\t" + (UnityEngine.SystemInfo.graphicsUVStartsAtTop ? "top" : "bottom") + "\nend";
