// While Unity is in the background, the Input System gives the game nothing. That is changed only while someone plays.
const string DevicePrefix = "webpanel ";
System.Action restoreSettings = null;
var ours = new System.Collections.Generic.List<UnityEngine.InputSystem.InputDevice>();

void TakeControl()
{
    if (restoreSettings != null) return;
    var settings = UnityEngine.InputSystem.InputSystem.settings;
    var (background, inEditor) = (settings.backgroundBehavior, settings.editorInputBehaviorInPlayMode);
    restoreSettings = () => (settings.backgroundBehavior, settings.editorInputBehaviorInPlayMode) = (background, inEditor);
    settings.backgroundBehavior = UnityEngine.InputSystem.InputSettings.BackgroundBehavior.IgnoreFocus;
    settings.editorInputBehaviorInPlayMode =
        UnityEngine.InputSystem.InputSettings.EditorInputBehaviorInPlayMode.AllDeviceInputAlwaysGoesToGameView;

    // With these settings, getting the focus back no longer enables what losing it disabled, such as the real keyboard.
    var lostFocus = typeof(UnityEngine.InputSystem.InputDevice).GetProperty("disabledWhileInBackground",
        System.Reflection.BindingFlags.Instance | System.Reflection.BindingFlags.NonPublic);
    foreach (var device in UnityEngine.InputSystem.InputSystem.devices.ToArray())
        if (lostFocus != null && (bool)lostFocus.GetValue(device, null)) UnityEngine.InputSystem.InputSystem.EnableDevice(device);
}

// Added at its first use, since a game may change its controls when a gamepad or a touch screen appears.
T Device<T>() where T : UnityEngine.InputSystem.InputDevice
{
    // First, or the new device can start disabled.
    TakeControl();
    if (ours.Find(device => device is T && device.added) is T known) return known;
    var added = UnityEngine.InputSystem.InputSystem.AddDevice<T>(DevicePrefix + typeof(T).Name);
    ours.Add(added);
    return added;
}

// By name, since devices outlive a reload that an earlier run did not see coming.
void RemoveDevices()
{
    ours.Clear();
    foreach (var device in UnityEngine.InputSystem.InputSystem.devices.ToArray())
    {
        if (!device.name.StartsWith(DevicePrefix, System.StringComparison.Ordinal)) continue;
        UnityEngine.InputSystem.InputSystem.ResetDevice(device);
        UnityEngine.InputSystem.InputSystem.RemoveDevice(device);
    }
}

void GiveBackControl()
{
    try { RemoveDevices(); }
    finally
    {
        restoreSettings?.Invoke();
        restoreSettings = null;
    }
}
