file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
ductus_test(cli ${sources})
# The time goes into the program under test, so these files need no optimiser.
target_compile_options(test_cli PRIVATE -O0)
target_compile_definitions(test_cli PRIVATE DUCTUS_PROGRAM_FOLDER="$<TARGET_FILE_DIR:ductus>")
add_dependencies(test_cli ductus)
