// webpanel log_line 1
// A method body that logs one line. The answer is "log_line 1", that line, and "end".
string line = "webpanel doctor: this line should arrive once.";
UnityEngine.Debug.Log(line);
return "log_line 1\n" + line + "\nend";
