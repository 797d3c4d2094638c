"""From dependency trees to neo-Davidsonian logic, one small function for each construction."""
