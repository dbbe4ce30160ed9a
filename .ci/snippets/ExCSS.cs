// Editors up to 6000.2 load ExCSS.Unity.dll, which has tuples of its own. Every bridge references it, so a snippet
// that names one of these gets error CS0433.
namespace System
{
    public static class Tuple { }
    public class Tuple<T1, T2> { }
    public class Tuple<T1, T2, T3> { }
    public class Tuple<T1, T2, T3, T4> { }
}
