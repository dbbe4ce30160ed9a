"""`compile`."""

from ...project import as_text
from ...scripting import SIMULATED
from ..call import Call, Result
from ..schema import Params

WAIT_SECONDS = 0.01


class CompileParams(Params):
    force_recompile: bool = False
    wait_for_domain_reload: bool = True
    reload_external_scene_changes: bool = True
    timeout_seconds: int = 600
    request_id: str = ""


def compile_scripts(call: Call, params: CompileParams) -> Result:
    editor, scripting = call.editor, call.editor.scripting
    if editor.settings.compiling:
        return {"Success": False, "ErrorCode": "COMPILE_ALREADY_IN_PROGRESS", "Message": "A compile is in progress."}
    editor.exit_play_mode()
    outcome: Result = {}

    def done() -> None:
        errors, warnings = editor.settings.compile_errors, scripting.warnings
        found = {"ErrorCount": len(errors), "WarningCount": len(warnings), "Errors": errors, "Warnings": warnings}
        outcome.update(found, Success=not errors, Message=SIMULATED, ProjectRoot=as_text(editor.root))
        if params.force_recompile:
            outcome.update(dict.fromkeys(found), Success=False, ErrorCode="COMPILE_RESULT_UNKNOWN")
        if params.wait_for_domain_reload and params.request_id:
            scripting.memory[f"compile {params.request_id}"] = outcome

    if not scripting.compile(always=params.force_recompile, done=done):
        done()
    while not outcome:
        call.sleep(WAIT_SECONDS)
    return outcome
