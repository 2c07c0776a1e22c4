"""The pages at which people play each other, and the teacher's page that seats them."""
