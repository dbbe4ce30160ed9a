// IMGUI's event, which input fields take their characters from.
namespace UnityEngine
{
    public enum EventType { MouseDown, KeyDown = 4 }
    public partial class Event
    {
        public EventType type { get; set; }
        public char character { get; set; }
    }
}
