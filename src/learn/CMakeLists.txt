triscope_layer(learn PUBLIC triscope_explain)
embed_folder(triscope_learn assets/lessons)
