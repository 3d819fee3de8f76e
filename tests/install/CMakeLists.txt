# These build in a temporary folder outside the checkout, as a user's project would.
foreach(way find_package FetchContent)
    add_test(NAME Embedding.TheDocumentedProgramBuildsWith_${way}
        COMMAND ${CMAKE_COMMAND} -DWAY=${way} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
            -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embedding.cmake)
    set_tests_properties(Embedding.TheDocumentedProgramBuildsWith_${way} PROPERTIES LABELS install TIMEOUT 1200)
endforeach()
# It compiles the libraries, so it starts first and runs beside the others.
set_tests_properties(Embedding.TheDocumentedProgramBuildsWith_FetchContent PROPERTIES COST 1000)

add_test(NAME Engines.TheDocumentedAdapterIsUnderstood
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DCOMPILER=${CMAKE_CXX_COMPILER}
        -DPROGRAM=$<TARGET_FILE:framewalk> -P ${CMAKE_CURRENT_SOURCE_DIR}/adapter.cmake)
set_tests_properties(Engines.TheDocumentedAdapterIsUnderstood PROPERTIES LABELS install TIMEOUT 300)

add_test(NAME Install.WorksAfterMovingThePrefix
    COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/prefix.cmake)
set_tests_properties(Install.WorksAfterMovingThePrefix PROPERTIES LABELS install TIMEOUT 300)

find_program(LINTIAN lintian)
if(LINTIAN)
    add_test(NAME Install.LintianFindsNoErrorInThePackage
        COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DLINTIAN=${LINTIAN}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/package.cmake)
    set_tests_properties(Install.LintianFindsNoErrorInThePackage PROPERTIES LABELS install TIMEOUT 600)
endif()
