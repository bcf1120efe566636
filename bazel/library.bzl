"""What each of Lawful's libraries has in common, as in cmake/library.cmake."""

load("@rules_cc//cc:defs.bzl", "cc_library")

def lawful_library(name, srcs, folder = None, uses = [], needs = [], gcc_options = [], **more):
    """Adds a library that has the public headers of `folder`.

    Its users see the headers of what it `uses`, but not of what it `needs`.
    """
    cc_library(
        name = name,
        srcs = srcs,
        hdrs = native.glob([folder + "/include/**/*.h"]) if folder else [],
        includes = [folder + "/include"] if folder else [],
        copts = select({
            "@rules_cc//cc/compiler:msvc-cl": ["/std:c++20", "/Zc:preprocessor", "/utf-8", "/bigobj"],
            # A fused multiply-add would make the same seed give other reals on other processors.
            "//conditions:default": ["-std=c++20", "-O2", "-ffp-contract=off", "-fno-fast-math"] + gcc_options,
        }),
        local_defines = ["XXH_INLINE_ALL"],
        # The supervisor and the sanitizers' hooks must be in the program itself.
        linkstatic = True,
        deps = uses,
        implementation_deps = needs,
        **more
    )
