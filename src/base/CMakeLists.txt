triscope_layer(base PUBLIC glm::glm fmt::fmt Threads::Threads PRIVATE TBB::tbb FastFloat::fast_float)

# embed(TARGET NAME FILE) puts FILE in the program, where embedded(NAME) finds it.
function(embed target name file)
  string(MAKE_C_IDENTIFIER "embedded_${name}" symbol)
  set(source ${PROJECT_BINARY_DIR}/embedded/${symbol}.c)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded_file.c.in ${source} @ONLY)
  set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES
                              OBJECT_DEPENDS ${file} SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${source})
  # Nothing names the object, so the linker has to be told to keep it.
  target_link_options(${target} PUBLIC LINKER:--undefined=${symbol})
endfunction()

# embed_folder(TARGET FOLDER) embeds each file of FOLDER under its path from the project's root.
function(embed_folder target folder)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${folder}/*)
  foreach(name IN LISTS names)
    embed(${target} ${name} ${PROJECT_SOURCE_DIR}/${name})
  endforeach()
endfunction()
