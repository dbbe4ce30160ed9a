// UI Toolkit's runtime panels. As in Unity, styles are reached only through an interface, and a panel has its own units.
using System.Collections.Generic;

namespace UnityEngine.UIElements
{
    public enum DisplayStyle { Flex, None }
    public enum PickingMode { Position, Ignore }
    public interface IResolvedStyle { DisplayStyle display { get; } float opacity { get; } }
    public interface IPanel { VisualElement visualTree { get; } }

    public partial class VisualElement : IResolvedStyle
    {
        public struct Hierarchy
        {
            internal List<VisualElement> children;
            public IEnumerable<VisualElement> Children() => children;
        }

        public string name { get; set; } = "";
        public Rect worldBound { get; set; }
        public bool visible { get; set; } = true;
        public bool enabledInHierarchy { get; set; } = true;
        public PickingMode pickingMode { get; set; }
        public IPanel panel { get; set; }
        public Hierarchy hierarchy => new Hierarchy { children = FakeChildren };
        public IResolvedStyle resolvedStyle => this;
        DisplayStyle IResolvedStyle.display => FakeDisplay;
        float IResolvedStyle.opacity => 1;

        public readonly List<VisualElement> FakeChildren = new List<VisualElement>();
        public DisplayStyle FakeDisplay;
    }

    public partial class TextElement : VisualElement
    {
        public string text { get; set; } = "";
        public bool enableRichText { get; set; } = true;
    }
    public partial class Label : TextElement { }
    public partial class Button : TextElement { }
    public partial class ScrollView : VisualElement { }
    public partial class BaseField<TValueType> : VisualElement { }
    public partial class BaseSlider<TValueType> : BaseField<TValueType> { }
    public partial class Slider : BaseSlider<float> { }
    public partial class TextField : BaseField<string> { public bool isPasswordField { get; set; } }

    public partial class PanelSettings : Object
    {
        public RenderTexture targetTexture { get; set; }
        public float sortingOrder { get; set; }
        public int targetDisplay { get; set; }
    }

    public partial class UIDocument : Behaviour
    {
        public PanelSettings panelSettings { get; set; } = new PanelSettings();
        public UIDocument parentUI { get; set; }
        public float sortingOrder { get; set; }
        public VisualElement rootVisualElement { get; } = new VisualElement { panel = new FakePanel() };

        public UIDocument(params VisualElement[] fakeElements) => rootVisualElement.FakeChildren.AddRange(fakeElements);
    }

    // Not Unity's: a panel whose unit is two pixels.
    class FakePanel : IPanel
    {
        VisualElement IPanel.visualTree { get; } = new VisualElement { worldBound = Rect.MinMaxRect(0, 0, 640, 360) };
    }
}
