// webpanel play_tests 1
// A method body that changes nothing. The answer is "play_tests 1", "present" or "absent", and "end".
// Unity's Test Framework runs Play Mode tests from an object of this name, and looks for it in this way itself.
bool present = UnityEngine.GameObject.Find("Code-based tests runner") != null;
return "play_tests 1\n" + (present ? "present" : "absent") + "\nend";
