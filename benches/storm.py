"""Solve the orchard with Storm's exact mode: storm.py MODEL FRUIT RAVEN BASKET.

Prints the seconds spent building and solving, without the import, and then the answer.
"""
import sys
import time

import stormpy

model_file, fruit, raven, basket = sys.argv[1:]
started = time.perf_counter()
program = stormpy.parse_prism_program(model_file)
program, _ = stormpy.instantiate_constants(program, f"FRUIT={fruit},RAVEN={raven},BASKET={basket}")
properties = stormpy.parse_properties('Pmax=? [F "won"]', program)
model = stormpy.build_model[stormpy.Rational](program, properties)
result = stormpy.model_checking(model, properties[0], only_initial_states=True)
print(time.perf_counter() - started, result.get_value(model.initial_states[0]))
