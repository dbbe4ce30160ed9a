// A game that polls its devices in each frame, and keeps what it saw. The demo's devices.py answers the same orders.
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.LowLevel;

public static class Player
{
    static readonly List<object[]> seen = new List<object[]>();
    static Key[] keys = new Key[0];
    static readonly Dictionary<int, bool> pressedOnButton = new Dictionary<int, bool>();

    static void See(params object[] what) => seen.Add(new object[] { Time.frameCount }.Concat(what).ToArray());

    static void Read(List<object> states)
    {
        foreach (var keyboard in states.OfType<KeyboardState>().Reverse().Take(1)) SetKeys(keyboard.FakeKeys);
        foreach (char character in states.OfType<char>()) See("character", character.ToString());
        var mice = states.OfType<MouseState>().ToList();
        foreach (var mouse in mice.Where(mouse => mouse.delta.x != 0 || mouse.delta.y != 0)) See("delta", mouse.delta.x, mouse.delta.y);
        foreach (var mouse in mice.Where(mouse => mouse.scroll.x != 0 || mouse.scroll.y != 0)) See("scroll", mouse.scroll.x, mouse.scroll.y);
        foreach (var mouse in mice.Skip(mice.Count - 1))
        {
            See("mouse", (int)mouse.buttons, mouse.position.x, mouse.position.y);
            Point(0, mouse.position, (mouse.buttons & 1) != 0);
        }
        foreach (var touch in states.OfType<TouchState>().GroupBy(touch => touch.touchId).Select(Enumerable.Last))
        {
            See("touch", touch.touchId, touch.phase.ToString(), touch.position.x, touch.position.y);
            Point(touch.touchId, touch.position, touch.phase != TouchPhase.Ended);
        }
        foreach (var pad in states.OfType<GamepadState>().Reverse().Take(1))
            See("gamepad", (int)pad.buttons, pad.leftStick.x, pad.leftStick.y, pad.rightStick.x, pad.rightStick.y, pad.leftTrigger, pad.rightTrigger);
    }

    static void SetKeys(Key[] now)
    {
        foreach (var key in now.Except(keys)) See("key", key.ToString(), "down");
        foreach (var key in keys.Except(now)) See("key", key.ToString(), "up");
        keys = now;
    }

    // As InputSystemUIInputModule does.
    static void Point(int pointer, Vector2 position, bool down)
    {
        bool isOver = FakeGame.ButtonArea.Contains(new Vector3(position.x / Screen.width, position.y / Screen.height, 0));
        if (!pressedOnButton.TryGetValue(pointer, out bool wasOver))
        {
            if (down) pressedOnButton[pointer] = isOver;
        }
        else if (!down)
        {
            pressedOnButton.Remove(pointer);
            if (wasOver && isOver && !FakeEditor.Kept.ContainsKey("standalone module")) FakeGame.Click();
        }
    }

    [OnLoad]
    static void Load()
    {
        InputSystem.FakeRead += Read;
        InputSystem.FakeReset += device => { if (device is Keyboard) SetKeys(new Key[0]); };
    }

    [Order("devices.seen")]
    static object Seen(string[] arguments) => seen;

    [Order("devices.state")]
    static object State(string[] arguments) => new Dictionary<string, object>
    {
        ["ours"] = InputSystem.devices.Skip(1).Select(device => device.name).ToList(),
        ["ignores_focus"] = InputSystem.settings.backgroundBehavior == InputSettings.BackgroundBehavior.IgnoreFocus,
    };

    [Order("devices.real_keyboard")]
    static object RealKeyboard(string[] arguments) => InputSystem.devices[0].enabled;

    [Order("devices.leave_behind")]
    static object LeaveBehind(string[] arguments) => InputSystem.AddDevice<Gamepad>("webpanel Gamepad").name;

    [Order("devices.lose_input")]
    static object LoseInput(string[] arguments) => FakeEditor.Kept["input lost"] = "";
}
