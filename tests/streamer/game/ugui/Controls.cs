// FakeGame's button, a slider and a field. The demo's ugui.py answers the same orders.
using System.Linq;
using UnityEngine;
using UnityEngine.EventSystems;

namespace UnityEngine.InputSystem.UI { public class InputSystemUIInputModule : BaseInputModule { } }

namespace TMPro
{
    public partial class TMP_InputField : MonoBehaviour
    {
        public bool isFocused { get; set; }
        public string text { get; set; } = "";
        public int selectionAnchorPosition => text.Length;
        public int selectionFocusPosition => text.Length;
        public void ForceLabelUpdate() { }
        public void ProcessEvent(Event e) { if (e.character >= ' ') text += e.character; }
    }
}

public static class Controls
{
    class Clickable : MonoBehaviour, IPointerClickHandler
    {
        public void OnPointerClick(PointerEventData pointer) { if (pointer.button == PointerEventData.InputButton.Left) FakeGame.Click(); }
    }

    class Draggable : MonoBehaviour, IDragHandler, IEndDragHandler
    {
        public bool isDragged;
        public void OnDrag(PointerEventData pointer) => isDragged = true;
        public void OnEndDrag(PointerEventData pointer) => isDragged = false;
    }

    static TMPro.TMP_InputField field;
    static Draggable slider;

    static T Make<T>(string name) where T : Component, new()
    {
        var owner = new GameObject { name = name };
        owner.transform = new Transform { gameObject = owner };
        var part = new T { gameObject = owner };
        Fake.Others.Add(part);
        return part;
    }

    [OnLoad]
    static void Load()
    {
        var events = EventSystem.current = Make<EventSystem>("EventSystem");
        events.currentInputModule = new UnityEngine.InputSystem.UI.InputSystemUIInputModule();
        if (!FakeEditor.Is("input_system") || FakeEditor.Kept.ContainsKey("standalone module")) UseStandalone(null);
        (field, slider) = (Make<TMPro.TMP_InputField>("Name"), Make<Draggable>("Slider"));
        events.FakeAreas[Make<Clickable>("Button").gameObject] = FakeGame.ButtonArea;
        events.FakeAreas[slider.gameObject] = Rect.MinMaxRect(0.7f, 0.1f, 0.9f, 0.2f);
        FakeEditor.Watch("drags", () => slider.isDragged ? 1 : 0);
    }

    [Order("ugui.standalone")]
    static object UseStandalone(string[] arguments)
    {
        EventSystem.current.currentInputModule = new StandaloneInputModule();
        return FakeEditor.Kept["standalone module"] = "";
    }

    [Order("ugui.focus")]
    static object Focus(string[] arguments) => field.isFocused = true;

    [Order("ugui.text")]
    static object Text(string[] arguments) => field.text;

    [Order("ugui.dragging")]
    static object Dragging(string[] arguments) => slider.isDragged;

    // In fractions, from the top left.
    [Order("ugui.places")]
    static object Places(string[] arguments) => EventSystem.current.FakeAreas.ToDictionary(
        area => area.Key.name, area => new[] { (area.Value.xMin + area.Value.xMax) / 2, 1 - (area.Value.yMin + area.Value.yMax) / 2 });
}
