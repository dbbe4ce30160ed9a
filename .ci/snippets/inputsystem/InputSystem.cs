// The Input System. A frame sees only each device's last state, and in the background nothing, unless the settings allow it.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.InputSystem.LowLevel;

namespace UnityEngine.InputSystem.LowLevel
{
    public interface IInputStateTypeInfo { }
    public enum InputUpdateType { None, Dynamic, Editor = 8 }
    public static class InputState { public static InputUpdateType currentUpdateType { get; internal set; } }
    public struct KeyboardState : IInputStateTypeInfo
    {
        public readonly Key[] FakeKeys;
        public KeyboardState(params Key[] pressedKeys) => FakeKeys = pressedKeys;
    }
    public struct MouseState : IInputStateTypeInfo { public Vector2 position, delta, scroll; public ushort buttons; }
    public struct GamepadState : IInputStateTypeInfo { public uint buttons; public Vector2 leftStick, rightStick; public float leftTrigger, rightTrigger; }
    public struct TouchState : IInputStateTypeInfo
    {
        public int touchId;
        public Vector2 position;
        public float pressure;
        public TouchPhase phase { get; set; }
    }
}

namespace UnityEngine.InputSystem
{
    public enum TouchPhase { None, Began, Moved, Ended, Canceled, Stationary }
    public enum Key
    {
        None, Space, Enter, Tab, Escape, Backspace, Insert, Delete, Home, End, PageUp, PageDown, Backquote, Quote, Semicolon,
        Comma, Period, Slash, Backslash, Minus, ContextMenu, CapsLock, NumLock, ScrollLock, PrintScreen, Pause, NumpadEnter,
        NumpadDivide, NumpadMultiply, Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Numpad0,
        Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10,
        F11, F12, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, UpArrow, DownArrow, LeftArrow,
        RightArrow, LeftShift, RightShift, LeftAlt, RightAlt, LeftMeta, RightMeta, LeftBracket, RightBracket, LeftCtrl, RightCtrl,
        Equals, NumpadPlus, NumpadMinus, NumpadPeriod, NumpadEquals
    }

    public class InputSettings
    {
        public enum BackgroundBehavior { ResetAndDisableNonBackgroundDevices, ResetAndDisableAllDevices, IgnoreFocus }
        public enum EditorInputBehaviorInPlayMode { PointersAndKeyboardsRespectGameViewFocus, AllDevicesRespectGameViewFocus, AllDeviceInputAlwaysGoesToGameView }
        public BackgroundBehavior backgroundBehavior { get; set; }
        public EditorInputBehaviorInPlayMode editorInputBehaviorInPlayMode { get; set; }
    }

    public class InputDevice
    {
        public string name { get; internal set; }
        public bool added => InputSystem.devices.Contains(this);
        public bool enabled => !disabledWhileInBackground;
        internal bool disabledWhileInBackground { get; set; }
    }
    public class Keyboard : InputDevice { }
    public class Touchscreen : InputDevice { }
    public class Gamepad : InputDevice { }
    public class Mouse : InputDevice { public Vector2Control position { get; } = new Vector2Control(); }
    public class Vector2Control
    {
        internal Vector2 value;
        public Vector2 ReadValue() => value;
    }

    public static class InputSystem
    {
        static readonly List<(InputDevice device, object state)> queued = new List<(InputDevice, object)>();
        public static InputSettings settings { get; } = new InputSettings();
        public static List<InputDevice> devices { get; } = new List<InputDevice>();
        public static event Action onAfterUpdate;
        public static event Action<List<object>> FakeRead;
        public static event Action<InputDevice> FakeReset;

        static bool GameHasFocus => Application.isFocused || settings.backgroundBehavior == InputSettings.BackgroundBehavior.IgnoreFocus
            && settings.editorInputBehaviorInPlayMode == InputSettings.EditorInputBehaviorInPlayMode.AllDeviceInputAlwaysGoesToGameView;

        public static TDevice AddDevice<TDevice>(string name = null) where TDevice : InputDevice
        {
            var device = Activator.CreateInstance<TDevice>();
            (device.name, device.disabledWhileInBackground) = (name, !GameHasFocus);
            devices.Add(device);
            return device;
        }

        public static void RemoveDevice(InputDevice device) => devices.Remove(FakeEditor.OnMain(device));
        public static void ResetDevice(InputDevice device, bool alsoResetDontResetControls = false) => FakeReset?.Invoke(device);
        public static void EnableDevice(InputDevice device) => device.disabledWhileInBackground = false;
        public static void QueueTextEvent(InputDevice device, char character, double time = -1) => Queue(device, character);
        public static void QueueStateEvent<TState>(InputDevice device, TState state, double time = -1)
            where TState : struct, IInputStateTypeInfo => Queue(device, state);

        static void Queue(InputDevice device, object state)
        {
            if (!FakeEditor.OnMain(device).added) throw new InvalidOperationException("The device has not been added");
            queued.Add((device, state));
        }

        static void Update(InputUpdateType type)
        {
            InputState.currentUpdateType = type;
            if (type != InputUpdateType.Editor)
            {
                var taken = queued.Where(each => GameHasFocus && each.device.added && each.device.enabled && !FakeEditor.Kept.ContainsKey("input lost")).ToList();
                queued.Clear();
                foreach (var (device, state) in taken) if (state is MouseState mouse) ((Mouse)device).position.value = mouse.position;
                FakeRead?.Invoke(taken.ConvertAll(each => each.state));
            }
            FakeEditor.Call(onAfterUpdate);
        }

        [OnLoad]
        static void Load()
        {
            AddDevice<Keyboard>("Keyboard");
            FakeEditor.Tick += () => Update(InputUpdateType.Editor);
            FakeEditor.BeforeFrame += () => Update(InputUpdateType.Dynamic);
            FakeEditor.Watch("input devices", () => devices.Count - 1);
            FakeEditor.Watch("input settings", () => (int)settings.backgroundBehavior + (int)settings.editorInputBehaviorInPlayMode > 0 ? 1 : 0);
            FakeEditor.Watch("input handlers", () => FakeEditor.FromSnippets(onAfterUpdate));
        }
    }
}
