if(WIN32)
  set(of_system beyond_linux.cc windows_commands.cc windows_deaths.cc windows_process.cc windows_program.cc)
  set(system_libraries advapi32 shell32 shlwapi)
elseif(APPLE)
  set(of_system beyond_linux.cc macos.cc posix_deaths.cc posix_process.cc posix_program.cc)
else()
  set(of_system linux.cc linux_code.cc posix_deaths.cc posix_process.cc posix_program.cc)
endif()
list(TRANSFORM of_system PREPEND platform/)

lawful_library(engine
  SOURCES examples.cc law.cc
          execute/arrival.cc execute/body.cc execute/case.cc execute/case_context.cc execute/case_threads.cc execute/channel.cc
          execute/crew.cc execute/in_process.cc execute/serve.cc execute/tracer.cc execute/worker.cc
          guide/corpus.cc guide/descent.cc guide/edits.cc guide/mutator.cc guide/solver.cc guide/substitution.cc
          platform/linked.cc platform/program.cc platform/sanitizers.cc ${of_system}
          report/interleaving.cc report/json.cc report/report.cc report/result.cc report/token.cc
          search/coverage.cc search/explain.cc search/first_uses.cc search/generated_cases.cc search/given_cases.cc
          search/guidance.cc search/investigation.cc
          search/run.cc search/schedules.cc search/shrinking.cc search/small_cases.cc search/survey.cc
          session/cache.cc session/check.cc session/commands.cc session/corpus_folder.cc session/notices.cc
          session/postmortem.cc session/run_law.cc session/saved.cc session/session.cc session/settings.cc session/supervisor.cc
  USES generators
  NEEDS absl::str_format absl::strings absl::time Threads::Threads ${CMAKE_DL_LIBS} ${system_libraries}
        $<BUILD_INTERFACE:lawful_json> $<BUILD_INTERFACE:lawful_xxhash>)

if(WIN32)
  # The macros of <windows.h> must not reach other files.
  list(TRANSFORM of_system PREPEND src/)
  set_source_files_properties(${of_system} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# Nothing calls these two, so the linker is asked for them by name.
lawful_library(hooks STATIC SOURCES platform/hooks.cc USES engine)
lawful_keep(lawful_hooks lawful_sanitizer_hooks)
lawful_gcc_options(lawful_hooks -O2 -fno-sanitize=all -fno-builtin)
lawful_library(supervisor STATIC SOURCES platform/before_main.cc USES engine)
lawful_keep(lawful_supervisor lawful_before_main)

foreach(target lawful_engine lawful_supervisor)
  target_include_directories(${target} PRIVATE src)
endforeach()

if(MSVC)
  return()
endif()

# What instrumented code calls. It needs nothing else, so a library under test can link it alone.
lawful_library(coverage STATIC SOURCES coverage/hooks.cc)
set_target_properties(lawful_coverage PROPERTIES INTERFACE_COMPILE_FEATURES "" INTERFACE_INCLUDE_DIRECTORIES "")
target_compile_options(lawful_coverage PRIVATE -O2 -fno-sanitize=all -fno-builtin -fno-exceptions)
lawful_keep(lawful_coverage lawful_coverage_meter)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

target_sources(lawful_coverage PRIVATE src/coverage/string_hooks.cc)
set(compare _ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compare)
set(wrapped memcmp bcmp strcmp strncmp strcasecmp strncasecmp strstr strchr memmem memchr ${compare}EPKc ${compare}ERKS4_)
list(TRANSFORM wrapped PREPEND ",--wrap=")
# Libraries that come later on the linker's command line have their calls wrapped too.
string(JOIN "" wraps ${wrapped})
set(lawful_coverage_flags "-Wl,-u,lawful_coverage_meter,-u,__wrap_memcmp${wraps}" CACHE INTERNAL "")
target_link_options(lawful_coverage INTERFACE ${lawful_coverage_flags})

# Stands in for ThreadSanitizer's runtime, and in front of the C library's threads, locks and clocks.
lawful_library(threads STATIC
  SOURCES threads/clock.cc threads/copies.cc threads/lifetime.cc threads/locked.cc threads/locks.cc
          threads/memory.cc threads/outsiders.cc threads/processors.cc threads/scheduler.cc threads/signals.cc threads/standstill.cc threads/strategy.cc
  USES engine NEEDS ${CMAKE_DL_LIBS})
target_compile_options(lawful_threads PRIVATE -O2 -fno-sanitize=all)
# Each of the first is in another of its files, which a program needs whether or not it calls them.
set(needed lawful_thread_control __tsan_init pthread_mutex_lock pthread_cond_wait nanosleep __wrap_memcpy)
list(TRANSFORM needed PREPEND ",-u,")
string(JOIN "" needed ${needed})
set(lawful_threads_flags "-Wl${needed},--wrap=__cxa_guard_acquire,--wrap=__cxa_guard_release,--wrap=__cxa_guard_abort,--wrap=memcpy,--wrap=memmove,--wrap=memset"
    CACHE INTERNAL "")
target_link_options(lawful_threads INTERFACE ${lawful_threads_flags})
