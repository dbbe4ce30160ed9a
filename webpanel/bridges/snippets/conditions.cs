// webpanel conditions 1
// A method body that changes nothing. The answer is "conditions 1", these rows of tab-separated fields, and "end".
//   editor    whether Unity is the application in front, its graphics API, and the project's colour space
//   game      its frame, the real milliseconds so far, and whether it runs in the background
//   streamer  whether one is in memory
//   input     how many devices of the streamer's the Input System has, and its two focus settings, if it is there
string input = "0\tnone";
foreach (var assembly in System.AppDomain.CurrentDomain.GetAssemblies())
{
    // By reflection, so that this compiles without the package.
    var system = assembly.GetType("UnityEngine.InputSystem.InputSystem");
    if (system == null) continue;
    System.Func<object, string, object> read = (owner, name) => owner.GetType().GetProperty(name)?.GetValue(owner);
    int ours = 0;
    foreach (object device in (System.Collections.IEnumerable)system.GetProperty("devices").GetValue(null))
        if (((string)read(device, "name")).StartsWith("webpanel ", System.StringComparison.Ordinal)) ours++;
    object settings = system.GetProperty("settings").GetValue(null);
    input = ours + "\t" + read(settings, "backgroundBehavior") + ", " + read(settings, "editorInputBehaviorInPlayMode");
}
var plain = System.Globalization.CultureInfo.InvariantCulture;
long milliseconds = (long)(UnityEngine.Time.realtimeSinceStartup * 1000.0);
return "conditions 1\neditor\t" + UnityEditorInternal.InternalEditorUtility.isApplicationActive.ToString()
    + "\t" + UnityEngine.SystemInfo.graphicsDeviceType.ToString()
    + "\t" + UnityEngine.QualitySettings.activeColorSpace.ToString()
    + "\ngame\t" + UnityEngine.Time.frameCount.ToString(plain) + "\t" + milliseconds.ToString(plain)
    + "\t" + UnityEngine.Application.runInBackground.ToString()
    + "\nstreamer\t" + (System.AppDomain.CurrentDomain.GetData("webpanel.streamer") != null).ToString()
    + "\ninput\t" + input + "\nend";
