// webpanel tab 1
// A method body that changes nothing. The answer is "tab 1", these rows of tab-separated fields, and "end".
//   tab     shown, hidden or closed
//   origin  top or bottom: where this graphics API's textures start
// The Game view and the Device Simulator are both a PlayModeView. Their titles depend on the Editor's language.
var view = (UnityEditor.EditorWindow)typeof(UnityEditor.EditorWindow).Assembly.GetType("UnityEditor.PlayModeView", true)
    .GetMethod("GetMainPlayModeView", System.Reflection.BindingFlags.Static | System.Reflection.BindingFlags.NonPublic)
    .Invoke(null, null);
// Despite its name, hasFocus says only that a tab is the selected one of its dock.
return "tab 1\ntab\t" + (view == null ? "closed" : view.hasFocus ? "shown" : "hidden")
    + "\norigin\t" + (UnityEngine.SystemInfo.graphicsUVStartsAtTop ? "top" : "bottom") + "\nend";
