lawful_library(engine
  SOURCES body.cc cache.cc cases.cc commands.cc coverage.cc descriptor.cc evaluator.cc guard.cc
          investigation.cc isolation.cc json.cc law.cc mailbox.cc report.cc result.cc run.cc running.cc
          saved.cc session.cc settings.cc token.cc
  USES generators
  NEEDS absl::flat_hash_map absl::str_format absl::strings absl::time Threads::Threads
        $<BUILD_INTERFACE:lawful_json> $<BUILD_INTERFACE:lawful_xxhash>)

lawful_library(hooks STATIC SOURCES sanitizer_hooks.cc USES engine)
target_link_options(lawful_hooks INTERFACE LINKER:-u,lawful_sanitizer_hooks)
