lawful_library(engine
  SOURCES law.cc
          execute/arrival.cc execute/body.cc execute/case.cc execute/case_context.cc execute/channel.cc
          execute/crew.cc execute/in_process.cc execute/serve.cc execute/worker.cc
          platform/posix_deaths.cc platform/posix_mocks.cc platform/posix_process.cc platform/posix_program.cc
          platform/sanitizers.cc
          report/json.cc report/report.cc report/result.cc report/token.cc
          search/coverage.cc search/explain.cc search/generated_cases.cc search/investigation.cc
          search/run.cc search/shrinking.cc search/small_cases.cc search/survey.cc
          session/cache.cc session/check.cc session/commands.cc session/notices.cc session/postmortem.cc
          session/run_law.cc session/saved.cc session/session.cc session/settings.cc session/supervisor.cc
  USES generators
  NEEDS absl::str_format absl::strings absl::time Threads::Threads ${CMAKE_DL_LIBS}
        $<BUILD_INTERFACE:lawful_json> $<BUILD_INTERFACE:lawful_xxhash>)

# Nothing calls these two, so the linker is asked for them by name.
lawful_library(hooks STATIC SOURCES platform/hooks.cc USES engine)
target_link_options(lawful_hooks INTERFACE LINKER:-u,lawful_sanitizer_hooks)
target_compile_options(lawful_hooks PRIVATE -fno-sanitize=all -fno-builtin)
lawful_library(supervisor STATIC SOURCES platform/before_main.cc USES engine)
target_link_options(lawful_supervisor INTERFACE LINKER:-u,lawful_before_main)

foreach(target lawful_engine lawful_supervisor)
  target_include_directories(${target} PRIVATE src)
endforeach()
