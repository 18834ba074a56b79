# %% [markdown]
# # A tour
#
# Gravity is $g < 10$, as on the [first page](../../#code).
#
# $$\ddot\theta \propto g \sin\theta$$
#
# ## The constant

# %%
import matplotlib.pyplot as plt

from semigrad.environments.cart_pole import GRAVITY

print(f"g = {GRAVITY}")

# %% alt="A straight line."
plt.plot([0, GRAVITY])
plt.show()
