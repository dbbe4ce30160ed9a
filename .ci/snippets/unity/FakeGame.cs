// Not Unity's: a game of one button. Places are fractions of the screen, from its bottom left.
using UnityEngine;

public static partial class FakeGame
{
    public static readonly Rect ButtonArea = Rect.MinMaxRect(0.4f, 0.3f, 0.6f, 0.5f);
    public static int Clicks;

    public static void Click() => Debug.Log($"Button clicked {++Clicks}");

    // 0xRRGGBB. The top is red, and a white mark moves along the bottom.
    public static int ColourAt(float u, float v)
    {
        if (ButtonArea.xMin <= u && u < ButtonArea.xMax && ButtonArea.yMin <= v && v < ButtonArea.yMax)
            return Clicks == 0 ? 0x0000FF : 0x00FF00;
        return v >= 0.75f ? 0xFF0000 : v < 0.05f && (int)(u * 20) == step ? 0xFFFFFF : 0x808080;
    }

    static int step;

    [OnLoad]
    static void Animate() => FakeEditor.Frame += () => step = FakeEditor.Is("animate") ? (step + 1) % 20 : step;

    [Order("clicks")]
    static object CountClicks(string[] arguments) => Clicks;
}
