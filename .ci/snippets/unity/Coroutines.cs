// Coroutines, which go on in each frame of the game.
using System.Collections;
using System.Collections.Generic;

namespace UnityEngine
{
    public partial class Coroutine { }
    public partial class MonoBehaviour : Behaviour
    {
        static readonly List<IEnumerator> routines = new List<IEnumerator>();
        public static bool FakeInCoroutine;

        public Coroutine StartCoroutine(IEnumerator routine)
        {
            if (FakeEditor.OnMain(routine).MoveNext()) routines.Add(routine);
            return new Coroutine();
        }

        [OnLoad]
        static void RunCoroutines() => FakeEditor.Frame += () =>
        {
            FakeInCoroutine = true;
            routines.RemoveAll(routine => !routine.MoveNext());
            FakeInCoroutine = false;
        };
    }
}
