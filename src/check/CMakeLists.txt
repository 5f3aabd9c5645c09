triscope_layer(check PUBLIC triscope_pick)
