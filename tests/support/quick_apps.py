"""The tests build a thousand apps. These spare each from compiling what the last one did."""

from functools import cache, partial

from jinja2 import BytecodeCache
from werkzeug.routing import Rule


class CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


class LazyRule(Rule):
    """Werkzeug compiles two functions to build each route's address. A test builds only a few.

    If Werkzeug renames this method, the tests are only slower.
    """

    def _compile_builder(self, *how):
        builder = cache(partial(super()._compile_builder, *how))
        return lambda rule, /, **values: builder()(rule, **values)
