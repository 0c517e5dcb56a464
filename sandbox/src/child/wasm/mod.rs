//! Runs a WASI command on wasmi.

mod streams;
mod wasi;

use wasmi::{CompilationMode, Config, Engine, Error, ExternType, Linker, Module, Store, StoreLimitsBuilder, TrapCode};

use crate::limits::{MEMORY_BYTES, STACK_BYTES};
use crate::{Fault, FaultKind};

const WASI: &str = "wasi_snapshot_preview1";
const TABLE_ELEMENTS: usize = 1 << 20;
const CALL_DEPTH: usize = 50_000;

impl wasmi::errors::HostError for Fault {}

pub(super) fn run(code: Vec<u8>) -> Fault {
    if !code.starts_with(b"\0asm") {
        return unsupported_module("the file is not a WebAssembly module");
    }
    let mut config = Config::default();
    // Compiled now, on the start-up allowance, and not during the first moves.
    config.compilation_mode(CompilationMode::Eager).ignore_custom_sections(true);
    config.set_max_recursion_depth(CALL_DEPTH).set_max_stack_height(STACK_BYTES);
    match Module::new(&Engine::new(&config), code) {
        Ok(module) => execute(&module).map_or_else(|error| explain(&error), |()| exited(0)),
        Err(error) => unsupported_module(&format!("the module is not valid: {error}")),
    }
}

fn execute(module: &Module) -> Result<(), Error> {
    let mut linker = Linker::new(module.engine());
    linker.allow_shadowing(true);
    for import in module.imports() {
        let name = import.name().to_owned();
        let (WASI, ExternType::Func(signature)) = (import.module(), import.ty()) else {
            return Err(Error::host(unsupported_module(&format!("the module imports {}.{name}", import.module()))));
        };
        linker.func_new(WASI, import.name(), signature.clone(), move |caller, arguments, results| {
            wasi::call(&name, caller, arguments, results)
        })?;
    }
    let (Some(ExternType::Func(_)), Some(ExternType::Memory(memory))) =
        (module.get_export("_start"), module.get_export("memory"))
    else {
        return Err(Error::host(unsupported_module("the module must export _start and memory")));
    };
    if memory.minimum() > (MEMORY_BYTES >> 16) as u64 {
        return Err(Error::host(Fault::memory()));
    }
    let limits = StoreLimitsBuilder::new().memories(1).memory_size(MEMORY_BYTES).trap_on_grow_failure(true);
    let mut store =
        Store::new(module.engine(), wasi::Host::new(limits.tables(4).table_elements(TABLE_ELEMENTS).build()));
    store.limiter(|host| &mut host.limits);
    let instance = linker.instantiate_and_start(&mut store, module)?;
    instance.get_typed_func::<(), ()>(&store, "_start")?.call(&mut store, ())
}

fn explain(error: &Error) -> Fault {
    if let Some(fault) = error.downcast_ref::<Fault>() {
        return fault.clone();
    }
    if let Some(status) = error.i32_exit_status() {
        return exited(status);
    }
    let message = match error.as_trap_code() {
        Some(TrapCode::GrowthOperationLimited | TrapCode::OutOfSystemMemory) => return Fault::memory(),
        Some(TrapCode::StackOverflow) => "it crashed because its recursion went too deep".into(),
        Some(TrapCode::UnreachableCodeReached) => "it aborted, as a panic or a failed assertion does".into(),
        Some(TrapCode::MemoryOutOfBounds) => "it crashed on a bad pointer, or its recursion went too deep".into(),
        _ => format!("it crashed: {error}"),
    };
    Fault::new(FaultKind::Error, message)
}

fn exited(status: i32) -> Fault {
    let message = format!("it exited with status {status}: a bot must keep reading lines, and answer each one");
    Fault::new(FaultKind::Error, message)
}

fn unsupported_module(why: &str) -> Fault {
    Fault::new(FaultKind::Syntax, format!("{why}: build a program for WASI preview 1 (wasip1)"))
}
