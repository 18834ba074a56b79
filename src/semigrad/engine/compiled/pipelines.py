"""How each function is compiled: only as far as its caller needs, and guarded if a user's."""

import contextlib
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, ClassVar

from numba.core import codegen, compiler, typed_passes, untyped_passes
from numba.core.compiler_machinery import register_pass
from numba.core.target_extension import CPU, jit_registry

from semigrad.engine.compiled.guards import Checked
from semigrad.engine.compiled.lists import Lower
from semigrad.engine.compiled.refusals import RefuseStatements, RefuseTypes


class Library(codegen.JITCodeLibrary):
    """Code of which only the loops are optimised, and not the long wrapper that Python calls."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        for function in (f for f in module.functions if not f.is_declaration):
            if function.name.startswith("_ZN7cpython"):
                function.add_function_attribute("noinline")
                function.add_function_attribute("optnone")
            else:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)


class Unbuilt(Library):
    """Code that is only ever inlined. Optimising and assembling it alone would be wasted."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda name, env: None)  # it has no address to set


@register_pass(mutates_CFG=True, analysis_only=False)
class PlainLowering(typed_passes.NativeLowering):
    _name, lowering_class = "semigrad_plain_lowering", Lower


@register_pass(mutates_CFG=True, analysis_only=False)
class CheckedLowering(typed_passes.NativeLowering):
    _name, lowering_class = "semigrad_checked_lowering", Checked


class Inner(compiler.CompilerBase):
    """Numba's own passes, but for those that are replaced, into an unbuilt library."""

    replaced: ClassVar[dict[type, list[type]]] = {typed_passes.NativeLowering: [PlainLowering]}

    def define_pipelines(self) -> list[Any]:
        state = self.state
        state.library = Unbuilt(state.targetctx.codegen(), state.func_id.func_qualname)
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(state)
        pipeline.passes = [
            (new, title) for old, title in pipeline.passes for new in self.replaced.get(old, [old])
        ]
        pipeline.finalize()
        return [pipeline]


class Guarded(Inner):
    """The same, with the refusals and checks that hold code to Python's meaning."""

    replaced: ClassVar = {
        untyped_passes.TranslateByteCode: [RefuseStatements, untyped_passes.TranslateByteCode],
        typed_passes.NopythonTypeInference: [typed_passes.NopythonTypeInference, RefuseTypes],
        typed_passes.NativeLowering: [CheckedLowering],
    }


class Outer(compiler.Compiler):
    """Numba's own passes, into the one library that is built and kept."""

    def define_pipelines(self) -> list[Any]:
        state = self.state
        state.library = Library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().define_pipelines()


UNBUILT = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "pipeline_class": Inner}
INNER: dict[str, Any] = UNBUILT | {"forceinline": True}
OUTER = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "pipeline_class": Outer}


@contextlib.contextmanager
def overloads_unbuilt() -> Iterator[None]:
    """Treat Numba's forms of `min`, `rng.normal` and the like as inner functions too.

    Hold Numba's compiler lock meanwhile, so that this touches nobody else's code.
    """
    jit = jit_registry[CPU]
    jit_registry.update({CPU: lambda **options: jit(**UNBUILT | options)})
    try:
        yield
    finally:
        jit_registry.update({CPU: jit})
