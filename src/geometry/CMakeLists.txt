triscope_layer(geometry PUBLIC triscope_base)
